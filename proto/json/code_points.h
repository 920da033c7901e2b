#pragma once

#include <cstdint>
#include <string_view>

#include <unicode/utf8.h>

namespace pith {

struct CodePoint {
  int32_t value;  // Negative where the bytes are not UTF-8.
  std::string_view bytes;
};

// Removes the first code point of `text`, which must not be empty.
inline CodePoint TakeCodePoint(std::string_view& text) {
  size_t size = 0;
  int32_t value = 0;
  U8_NEXT(text.data(), size, text.size(), value);
  const CodePoint first{value, text.substr(0, size)};
  text.remove_prefix(size);
  return first;
}

}  // namespace pith
