// Finding stock phrases in a sentence.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include <absl/strings/ascii.h>

namespace pith {

using Phrases = std::span<const std::string_view>;

// The phrase is in lower case, and the text in any.
inline bool IsPhrase(std::string_view text, std::string_view phrase) {
  return std::ranges::equal(text, phrase, {}, absl::ascii_tolower);
}

// The same, for whole words at the start.
inline bool StartsWithAny(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return IsPhrase(text.substr(0, phrase.size()), phrase) &&
           (text.size() == phrase.size() ||
            !absl::ascii_isalpha(text[phrase.size()]));
  });
}

// In the same case, anywhere.
inline bool HasAny(std::string_view text, Phrases phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return text.find(phrase) != text.npos;
  });
}

}  // namespace pith
