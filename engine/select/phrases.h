// Finding stock phrases in a sentence.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include <absl/strings/ascii.h>

#include "engine/text/affixes.h"

namespace pith {

// Whole words, in any case.
inline bool StartsWithAny(std::string_view text,
                          std::span<const std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return StartsWithIgnoreCase(text, phrase) &&
           (text.size() == phrase.size() ||
            !absl::ascii_isalpha(text[phrase.size()]));
  });
}

// In the same case, anywhere.
inline bool HasAny(std::string_view text,
                   std::span<const std::string_view> phrases) {
  return std::ranges::any_of(
      phrases, [&](std::string_view phrase) { return Contains(text, phrase); });
}

}  // namespace pith
