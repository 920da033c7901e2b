#include "client/json/repair.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include <unicode/utf16.h>

namespace pith::client {
namespace {

constexpr size_t kEscapeSize = 6;  // Of \uXXXX.

std::string_view Take(std::string_view& text, size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

// The UTF-16 unit of the \uXXXX that `text` starts with, or else 0.
uint16_t EscapedUnit(std::string_view text) {
  uint16_t unit = 0;
  if (text.size() >= kEscapeSize && text.starts_with("\\u")) {
    std::from_chars(text.data() + 2, text.data() + kEscapeSize, unit, 16);
  }
  return unit;
}

void CopyString(std::string_view& rest, std::string& out) {
  out += Take(rest, 1);
  while (!rest.empty() && rest.front() != '"') {
    const uint16_t unit = EscapedUnit(rest);
    if (!U16_IS_SURROGATE(unit)) {
      out += Take(rest, rest.front() == '\\' ? 2 : 1);
    } else if (U16_IS_LEAD(unit) &&
               U16_IS_TRAIL(EscapedUnit(rest.substr(kEscapeSize)))) {
      out += Take(rest, 2 * kEscapeSize);
    } else {
      rest.remove_prefix(kEscapeSize);
      out += "\\ufffd";
    }
  }
  out += Take(rest, 1);
}

bool IsLongInteger(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  return token.size() > 18 &&
         token.find_first_not_of("0123456789") == std::string_view::npos;
}

void CopyToken(std::string_view& rest, std::string& out) {
  const std::string_view token =
      Take(rest, std::max<size_t>(1, rest.find_first_of("\"{}[]:, \t")));
  if (token == "NaN" || token == "Infinity" || token == "-Infinity") {
    out += "null";
  } else if (IsLongInteger(token)) {
    out.append(1, '"').append(token).append(1, '"');
  } else {
    out += token;
  }
}

}  // namespace

std::string RepairJson(std::string_view json) {
  std::string out;
  out.reserve(json.size());
  while (!json.empty()) {
    (json.front() == '"' ? CopyString : CopyToken)(json, out);
  }
  return out;
}

}  // namespace pith::client
