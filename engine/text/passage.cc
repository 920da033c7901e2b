#include "engine/text/passage.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/details.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

std::string_view ProseOf(const Document& document, uint32_t sentence,
                         Dateline dateline) {
  const std::string_view prose = document.sentences[sentence].prose;
  if (dateline == Dateline::kTrim) return prose;
  const auto start = document.details->datelines.find(sentence);
  if (start == document.details->datelines.end()) return prose;
  return {start->second, prose.data() + prose.size()};
}

// `part` is the sentence's prose, or a start of it.
Passage PassageOfPart(const Document& document, uint32_t sentence,
                      std::string_view part) {
  const Details& details = *document.details;
  const Prose& prose = details.prose[document.sentences[sentence].source];
  return {.text = FoldSpaces(part),
          .speaker = details.SpeakerOf(sentence).name,
          .begin = prose.SourceBegin(part),
          .end = prose.SourceEnd(part)};
}

// Where the text may be cut, ascending: before white space, and after each word
// of a script without spaces.
std::vector<size_t> WordEnds(std::string_view text) {
  std::vector<size_t> ends;
  const auto visible = [](char32_t code) { return !IsSpace(code); };
  for (size_t at = 0; at < text.size(); at = SkipWhile(text, at, IsSpace)) {
    ends.push_back(at = SkipWhile(text, at, visible));
  }
  for (const std::string_view word : WordsOf(text)) {
    if (IsUnspaced(CharacterBefore(word, word.size()).code)) {
      ends.push_back(word.data() + word.size() - text.data());
    }
  }
  std::ranges::sort(ends);
  return ends;
}

// The ends of the first characters, at most `count` of them.
std::vector<size_t> CharacterEnds(std::string_view text, size_t count) {
  std::vector<size_t> ends;
  for (size_t at = 0; at < text.size() && ends.size() < count;) {
    ends.push_back(at += CharacterAt(text, at).size);
  }
  return ends;
}

}  // namespace

Passage PassageOf(const Document& document, uint32_t sentence,
                  Dateline dateline) {
  return PassageOfPart(document, sentence,
                       ProseOf(document, sentence, dateline));
}

std::string LineOf(const Passage& passage) {
  return passage.speaker.empty() ? passage.text
                                 : passage.speaker + ": " + passage.text;
}

Length MeasureLine(std::string_view line) {
  return {static_cast<uint32_t>(CountWords(line)),
          static_cast<uint32_t>(CountCharacters(line))};
}

Length LengthOf(const Document& document, uint32_t sentence,
                Dateline dateline) {
  const Sentence& trimmed = document.sentences[sentence];
  if (ProseOf(document, sentence, dateline).size() == trimmed.prose.size()) {
    return {trimmed.words, trimmed.characters};
  }
  return MeasureLine(LineOf(PassageOf(document, sentence, dateline)));
}

Passage CutPassage(const Document& document, uint32_t sentence,
                   Dateline dateline, Length room) {
  const std::string_view prose = ProseOf(document, sentence, dateline);
  Passage best = PassageOfPart(document, sentence, prose.substr(0, 1));
  best = {.begin = best.begin, .end = best.begin};
  // Bisects the ends, leaving in `best` the longest start that fits.
  const auto search = [&](const std::vector<size_t>& ends, bool with_speaker) {
    const auto fits = [&](size_t end) {
      Passage start = PassageOfPart(document, sentence, prose.substr(0, end));
      if (!with_speaker) start.speaker.clear();
      const Length length = MeasureLine(LineOf(start));
      if (length.words > room.words || length.characters > room.characters) {
        return false;
      }
      best = std::move(start);
      return true;
    };
    return std::ranges::partition_point(ends, fits) != ends.begin();
  };
  const std::vector<size_t> ends = WordEnds(prose);
  if (!search(ends, true) && !search(ends, false)) {
    search(CharacterEnds(prose.substr(0, ends[0]), room.characters), false);
  }
  return best;
}

}  // namespace pith
