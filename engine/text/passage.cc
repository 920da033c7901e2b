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

std::string SectionName(std::string_view heading) {
  constexpr size_t kLongest = 200;
  size_t size = std::min(heading.size(), kLongest);
  while (size < heading.size() && IsContinuation(heading[size])) --size;
  return FoldSpaces(heading.substr(0, size));
}

// `part` is the sentence's prose, or a start of it.
Passage PassageOfPart(const Document& document, uint32_t sentence,
                      std::string_view part) {
  const Details& details = *document.details;
  const Sentence& whole = document.sentences[sentence];
  const Prose& prose = details.prose[whole.source];
  const uint32_t begin = prose.SourceBegin(part);
  return {.text = whole.kind == BlockKind::kCode ? std::string(part)
                                                 : FoldSpaces(part),
          .speaker = details.SpeakerOf(sentence).name,
          .begin = begin,
          .end = prose.SourceEnd(part),
          .section = SectionName(document.sections[whole.section].heading),
          .page = prose.PageAt(begin),
          .time = prose.CueOf(part).time};
}

// Where the text may be cut, ascending: before white space, and after each word
// of a script without spaces.
std::vector<uint32_t> WordEnds(std::string_view text) {
  std::vector<uint32_t> ends;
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

std::vector<uint32_t> CharacterEnds(std::string_view text) {
  std::vector<uint32_t> ends;
  ends.reserve(CountCharacters(text));
  for (size_t at = 0; at < text.size();) {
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
  if (trimmed.kind != BlockKind::kCode &&
      ProseOf(document, sentence, dateline).size() == trimmed.prose.size()) {
    return {trimmed.words, trimmed.characters};
  }
  return MeasureLine(LineOf(PassageOf(document, sentence, dateline)));
}

Passage CutPassage(const Document& document, uint32_t sentence,
                   Dateline dateline,
                   absl::FunctionRef<bool(std::string_view line)> fits) {
  const std::string_view prose = ProseOf(document, sentence, dateline);
  Passage best = PassageOfPart(document, sentence,
                               prose.substr(0, CharacterAt(prose, 0).size));
  best.text.clear();
  best.speaker.clear();
  best.end = best.begin;
  // Bisects the ends, leaving in `best` the longest start that fits.
  const auto search = [&](const std::vector<uint32_t>& ends,
                          bool with_speaker) {
    const auto fits_up_to = [&](size_t end) {
      Passage start = PassageOfPart(document, sentence, prose.substr(0, end));
      if (!with_speaker) start.speaker.clear();
      if (!fits(LineOf(start))) return false;
      best = std::move(start);
      return true;
    };
    return std::ranges::partition_point(ends, fits_up_to) != ends.begin();
  };
  const std::vector<uint32_t> ends = WordEnds(prose);
  if (!search(ends, true) && !search(ends, false)) {
    search(CharacterEnds(prose.substr(0, ends[0])), false);
  }
  return best;
}

}  // namespace pith
