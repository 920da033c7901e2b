#include "engine/text/sentences/prefixes.h"

#include <algorithm>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

size_t SkipDash(std::string_view text, size_t at) {
  const auto is_dash = [](char32_t code) { return IsAnyOf(code, U"-–—"); };
  return SkipWhile(text, SkipWhile(text, at, is_dash), IsSpace);
}

// "(Agency)", or "Place (Agency)" before a dash or with no space after it.
size_t AgencySize(std::string_view start) {
  const size_t open = start.find('(');
  const size_t close = start.find(')', open);
  if (close == kNone) return 0;
  const std::string_view agency = start.substr(open + 1, close - open - 1);
  if (agency.find_first_not_of("IVX") == kNone || agency.size() < 2 ||
      !IsName(agency, 4) || HasFinalStop(agency) || IsLabel(agency)) {
    return 0;
  }
  const size_t dash = SkipWhile(start, close + 1, IsSpace);
  const size_t end = SkipDash(start, dash);
  // After just a space, it may be "World Health Organization (WHO) Director".
  const bool set_off = end > dash || end == close + 1;
  return open == 0 || (set_off && IsName(start.substr(0, open), 6)) ? end : 0;
}

// "CAPITALS, Place --" or "CAPITALS --".
size_t PlaceSize(std::string_view start) {
  const size_t capitals = SkipWhile(start, 0, [](char32_t code) {
    return IsUpper(code) || code == ' ' || code == '.';
  });
  if (capitals < 4) return 0;
  size_t dash = std::min({start.find("--"), start.find("—"), start.find("–")});
  const bool has_region = CharacterAt(start, capitals).code == ',';
  if (has_region) dash = std::min(dash, start.find(" - "));
  if (dash == kNone || (!has_region && dash != capitals) ||
      !IsName(start.substr(0, dash), 6) || IsLabel(start)) {
    return 0;
  }
  return SkipDash(start, SkipWhile(start, dash, IsSpace));
}

}  // namespace

bool IsName(std::string_view text, size_t most_words) {
  size_t words = 0;
  size_t small = 0;
  bool ends_small = false;
  for (size_t at = 0; at < text.size();) {
    const size_t end = SkipWhile(text, at, [](char32_t code) {
      return IsWordCharacter(code) || IsAnyOf(code, U"'’-.,&_#");
    });
    if (end == at) return false;
    ends_small = IsLower(CharacterAt(text, at).code);
    if (ends_small && (words == 0 || end - at > 3 || ++small > 2)) return false;
    if (++words > most_words) return false;
    at = SkipWhile(text, end, IsSpace);
  }
  return IsLetter(CharacterAt(text, 0).code) && !ends_small;
}

bool IsLabel(std::string_view name) {
  static const Language& english = LanguageOf("en");
  const size_t end = SkipWhile(name, 0, IsWordCharacter);
  return (english.ClassesOfWritten(name.substr(0, end)) & kLabel) != 0;
}

size_t DatelineSize(std::string_view text) {
  constexpr size_t kLongestDateline = 80;
  const std::string_view start = text.substr(0, kLongestDateline);
  size_t size = AgencySize(start);
  if (size == 0) size = PlaceSize(start);
  const char32_t first = CharacterAt(text, size).code;
  const bool word_follows =
      IsUpper(first) ||
      (IsQuote(first) &&
       IsWordCharacter(CharacterAt(text, SkipWhile(text, size, IsQuote)).code));
  return word_follows ? size : 0;
}

}  // namespace pith
