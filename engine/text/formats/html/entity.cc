#include "engine/text/formats/html/entity.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <unicode/unistr.h>

#include "engine/text/characters.h"

namespace pith {
namespace embedded {
// The HTML standard's named references: on each line a name, and its code
// points in hexadecimal.
std::string_view Entities();
}  // namespace embedded

namespace {

constexpr size_t kLongestName = 31;
constexpr size_t kLongestBareName = 6;  // Of those that need no semicolon.

using Names = absl::flat_hash_map<std::string_view, std::string_view>;

const Names* ReadNames() {
  auto* names = new Names(2300);
  for (std::string_view rest = embedded::Entities(); !rest.empty();) {
    const size_t space = rest.find(' ');
    const size_t end = rest.find('\n', space);
    names->emplace(rest.substr(0, space), rest.substr(space, end - space));
    rest.remove_prefix(end + 1);
  }
  return names;
}

Entity NumberAt(std::string_view source) {
  const bool hex = source.starts_with("&#x") || source.starts_with("&#X");
  const char* const digits = source.data() + 2 + hex;
  uint32_t code = 0;  // It stays so if the number is too large.
  const char* const end = std::from_chars(digits, source.data() + source.size(),
                                          code, hex ? 16 : 10)
                              .ptr;
  if (end == digits) return {"&", 1};
  Entity entity = {.size = static_cast<size_t>(end - source.data())};
  entity.size += source.substr(entity.size).starts_with(';');
  if (0x80 <= code && code <= 0x9F) {
    // HTML reads the numbers of these control codes as Windows does.
    const char byte = static_cast<char>(code);
    code = icu::UnicodeString(&byte, 1, "windows-1252")[0];
  }
  entity.text = Utf8Of(code == 0 ? 0xFFFD : code);
  return entity;
}

// The longest name wins, as in "&notin;" and "&notit;".
Entity NameAt(std::string_view source) {
  static const Names& names = *ReadNames();
  const std::string_view start = source.substr(1, kLongestName + 1);
  const size_t letters =
      std::ranges::find_if_not(start, absl::ascii_isalnum) - start.begin();
  auto found = names.find(start.substr(0, letters + 1));
  for (size_t size = std::min(letters, kLongestBareName);
       found == names.end() && size > 1; --size) {
    found = names.find(start.substr(0, size));
  }
  if (found == names.end()) return {"&", 1};
  Entity entity = {.size = 1 + found->first.size()};
  const char* const end = found->second.data() + found->second.size();
  for (const char* space = found->second.data(); space != end;) {
    uint32_t code = 0;
    space = std::from_chars(space + 1, end, code, 16).ptr;
    entity.text += Utf8Of(code);
  }
  return entity;
}

}  // namespace

Entity EntityAt(std::string_view source) {
  return source.starts_with("&#") ? NumberAt(source) : NameAt(source);
}

std::string DecodeEntities(std::string_view source) {
  std::string text;
  for (size_t at = 0; (at = source.find('&')) != std::string_view::npos;) {
    const Entity entity = EntityAt(source.substr(at));
    text.append(source, 0, at) += entity.text;
    source.remove_prefix(at + entity.size);
  }
  return text += source;
}

}  // namespace pith
