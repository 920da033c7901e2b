// Tests on the ends of a text. Abseil has them too, but on Debian 12 only for a
// string_view of its own.
#pragma once

#include <algorithm>
#include <string_view>

#include <absl/strings/ascii.h>

namespace pith {

// These three fold the case of ASCII letters alone.
inline bool EqualsIgnoreCase(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, absl::ascii_tolower,
                            absl::ascii_tolower);
}

inline bool StartsWithIgnoreCase(std::string_view text,
                                 std::string_view start) {
  return EqualsIgnoreCase(text.substr(0, start.size()), start);
}

inline bool EndsWithIgnoreCase(std::string_view text, std::string_view end) {
  return text.size() >= end.size() &&
         EqualsIgnoreCase(text.substr(text.size() - end.size()), end);
}

// Each returns whether it was there to remove.
inline bool ConsumePrefix(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

inline bool ConsumeSuffix(std::string_view& text, std::string_view end) {
  if (!text.ends_with(end)) return false;
  text.remove_suffix(end.size());
  return true;
}

}  // namespace pith
