#include "engine/text/formats/html/entity.h"

#include <charconv>
#include <cstdint>

#include <libxml/HTMLparser.h>
#include <unicode/unistr.h>

namespace pith {
namespace {

icu::UnicodeString CharacterOf(uint32_t number) {
  // HTML reads the numbers of these control codes as Windows does.
  if (0x80 <= number && number <= 0x9F) {
    const char byte = static_cast<char>(number);
    return {&byte, 1, "windows-1252"};
  }
  const bool valid =
      number != 0 && number <= 0x10FFFF && !U_IS_SURROGATE(number);
  return {static_cast<UChar32>(valid ? number : 0xFFFD)};
}

}  // namespace

std::string DecodeEntity(std::string_view entity) {
  std::string_view name = entity.substr(1);
  if (name.ends_with(';')) name.remove_suffix(1);
  uint32_t number = 0;
  if (name.starts_with('#')) {
    const bool hex = name.starts_with("#x") || name.starts_with("#X");
    std::from_chars(name.data() + 1 + hex, name.data() + name.size(), number,
                    hex ? 16 : 10);
  } else if (const htmlEntityDesc* known = htmlEntityLookup(
                 reinterpret_cast<const xmlChar*>(std::string(name).c_str()))) {
    number = known->value;
  } else {
    return std::string(entity);
  }
  std::string decoded;
  return CharacterOf(number).toUTF8String(decoded);
}

}  // namespace pith
