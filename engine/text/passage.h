// A sentence as a reader gets it, and where it stands in its source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/text/document.h"

namespace pith {

struct Passage {
  std::string text;     // White space folded, and without markup.
  std::string speaker;  // Empty outside transcripts.
  uint32_t begin = 0;   // UTF-8 bytes into Source::text.
  uint32_t end = 0;
};

struct Length {
  uint32_t words = 0;
  uint32_t characters = 0;
};

enum class Dateline { kTrim, kKeep };

Passage PassageOf(const Document& document, uint32_t sentence,
                  Dateline dateline);

// The passage's line in a summary: "Speaker: text", or just the text.
std::string LineOf(const Passage& passage);

// What a line takes from a budget.
Length MeasureLine(std::string_view line);

// The length of a sentence's line, in constant time for all but a kept
// dateline.
Length LengthOf(const Document& document, uint32_t sentence, Dateline dateline);

// The longest start of the sentence that ends at a word boundary and whose line
// is within `room`. Where not one word fits, the speaker is dropped, and then
// the first word is cut between characters.
Passage CutPassage(const Document& document, uint32_t sentence,
                   Dateline dateline, Length room);

}  // namespace pith
