// A text's sentences, and where they stand in it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "pith/limits.h"
#include "pith/text.h"

namespace pith {

// What offsets count. Choose the unit by which your language slices strings.
enum class OffsetUnit { kBytes, kCodePoints, kUtf16 };

struct SourceSentence {
  std::string text;            // With white space folded, and without markup.
  std::string speaker;         // Empty if it is not known.
  uint32_t document = 0;       // Its text's place among those given, from 0.
  uint32_t index = 0;          // Its place among that text's sentences, from 0.
  uint32_t begin = 0;          // Where it starts in that text.
  uint32_t end = 0;            // Just past its last character.
  std::string section;         // The nearest heading above it.
  uint32_t page = 0;           // From 1; or 0 in a text without pages.
  std::optional<double> time;  // Seconds into the recording.
};

struct SplitOptions {
  std::string_view language;  // ISO 639-1. If empty, it is identified.
  OffsetUnit offset_unit = OffsetUnit::kBytes;
  TextLimits limits;
};

// Passes each sentence to `take`, in order, and returns the language. Fails
// with InvalidArgument, before any sentence, for invalid UTF-8, a malformed
// language or input past a limit.
absl::StatusOr<std::string> Split(
    std::span<const Text> texts, const SplitOptions& options,
    const std::function<void(SourceSentence)>& take);

}  // namespace pith
