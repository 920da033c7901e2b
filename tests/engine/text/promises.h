// What must hold of any Document, checked in the slow and obvious way. The
// property tests and the fuzzer share it.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "engine/text/characters.h"
#include "engine/text/details.h"
#include "engine/text/document.h"
#include "engine/text/formats/mail/mailbox.h"
#include "engine/text/passage.h"
#include "engine/text/words/words.h"

namespace pith {

inline std::string SlowFold(std::string_view text) {
  std::string folded;
  bool space = false;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = CharacterAt(text, at);
    if (!IsSpace(code)) {
      folded.append(space && !folded.empty() ? " " : "").append(text, at, size);
    }
    space = IsSpace(code);
    at += size;
  }
  return folded;
}

inline bool HasLength(const Passage& passage, Length length) {
  const std::string line = LineOf(passage);
  return CountWords(line) == length.words &&
         std::ssize(line) - std::ranges::count_if(line, IsContinuation) ==
             length.characters;
}

inline std::string_view BrokenPromiseOf(const Passage& passage,
                                        std::string_view source, bool plain) {
  if (passage.begin >= passage.end || passage.end > source.size()) {
    return "a span lies in its source";
  }
  const auto span = source.substr(passage.begin, passage.end - passage.begin);
  if (ValidPrefix(span) != span.size()) return "a span has whole characters";
  if (passage.text.empty() ||
      ValidPrefix(passage.text) != passage.text.size()) {
    return "a text is valid UTF-8";
  }
  if (passage.text != SlowFold(plain ? span : passage.text)) {
    return "a text is its span, folded";
  }
  return "";
}

inline bool Fits(std::string_view line, Length room) {
  const Length length = MeasureLine(line);
  return length.words <= room.words && length.characters <= room.characters;
}

inline std::string_view BrokenPromiseOfCut(const Document& document,
                                           uint32_t index, bool plain) {
  const Sentence& sentence = document.sentences[index];
  const Length room = {sentence.words / 2 + 1, sentence.characters / 2 + 1};
  const auto fits = [&](std::string_view line) { return Fits(line, room); };
  const Passage cut = CutPassage(document, index, Dateline::kTrim, fits);
  if (!fits(LineOf(cut))) return "a cut fits";
  if (!PassageOf(document, index, Dateline::kTrim).text.starts_with(cut.text)) {
    return "a cut is a start of its sentence";
  }
  return BrokenPromiseOf(cut, document.sources[0].text, plain);
}

// The first promise that a document of one source breaks, or "".
inline std::string_view BrokenPromise(const Document& document, bool plain) {
  // Plain text may turn out to be mail or a transcript.
  const std::string_view source = document.sources[0].text;
  plain &= document.details->prose[0].text().data() == source.data();
  // In base64, two sentences may share a line.
  const bool may_overlap = IsRawMail(source);
  uint32_t end = 0;
  TermId terms = 0;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    for (const Dateline dateline : {Dateline::kKeep, Dateline::kTrim}) {
      const Passage passage = PassageOf(document, i, dateline);
      const auto broken =
          BrokenPromiseOf(passage, document.sources[0].text, plain);
      if (!broken.empty()) return broken;
      if (passage.begin < end && !may_overlap) return "sentences come in order";
      if (!HasLength(passage, LengthOf(document, i, dateline))) {
        return "a length is what a reader counts";
      }
      if (dateline == Dateline::kTrim) end = passage.end;
    }
    const Sentence& sentence = document.sentences[i];
    if (sentence.token_count != WordsOf(sentence.prose).size() ||
        (sentence.token_count == 0 && !document.tokens.empty())) {
      return "a sentence has a token for each word, and at least one";
    }
    for (const Token token : document.TokensOf(sentence)) {
      if (token.term > terms) return "terms are numbered by first use";
      terms += token.term == terms;
    }
    const auto broken = BrokenPromiseOfCut(document, i, plain);
    if (!broken.empty()) return broken;
  }
  return "";
}

}  // namespace pith
