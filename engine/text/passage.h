// A sentence as a reader gets it, and where it stands in its source.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <absl/functional/function_ref.h>

#include "engine/text/document.h"

namespace pith {

struct Passage {
  std::string text;     // White space folded, and without markup.
  std::string speaker;  // Empty outside transcripts and mail.
  // UTF-8 bytes into Source::text, from where its first character is written to
  // just past its last. Markup, cue times and quoting marks may lie between.
  uint32_t begin = 0;
  uint32_t end = 0;
  std::string section;  // The nearest heading above it, cut to 200 bytes.
  uint32_t page = 0;  // Where it starts, from 1; or 0 in a text without pages.
  std::optional<double> time;  // Seconds into the recording.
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

// The length of a sentence's line, in constant time for all but code and a
// kept dateline.
Length LengthOf(const Document& document, uint32_t sentence, Dateline dateline);

// The longest start of the sentence that ends at a word boundary and whose line
// `fits`. Where not one word does, the speaker is dropped, and then the first
// word is cut between characters.
Passage CutPassage(const Document& document, uint32_t sentence,
                   Dateline dateline,
                   absl::FunctionRef<bool(std::string_view line)> fits);

}  // namespace pith
