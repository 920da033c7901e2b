#include "engine/quote.h"

#include <cstdint>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace pith {

std::string Quote(std::string_view text) {
  constexpr size_t kMostBytes = 80;
  std::string quoted = "\"";
  size_t next = 0;
  while (next < text.size() && next < kMostBytes) {
    const size_t begin = next;
    UChar32 character = 0;
    U8_NEXT(text.data(), next, text.size(), character);
    for (const char byte : text.substr(begin, next - begin)) {
      if (character < 0 || u_iscntrl(character)) {
        quoted += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
      } else {
        quoted += byte;
      }
    }
  }
  return quoted + (next < text.size() ? "...\"" : "\"");
}

}  // namespace pith
