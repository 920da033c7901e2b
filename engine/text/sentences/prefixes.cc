#include "engine/text/sentences/prefixes.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Whether it is a few words with capitals, perhaps around a "de" or an "of".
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

// The end of "[00:12:03] " or "12:03 " at `at`, if that is there.
size_t SkipTime(std::string_view text, size_t at) {
  const size_t begin = at + IsAnyOf(CharacterAt(text, at).code, U"[(");
  if (!IsAsciiDigit(CharacterAt(text, begin).code)) return at;
  const size_t end =
      text.substr(0, begin + 13).find_first_not_of("0123456789:.,", begin);
  if (end == kNone || text.substr(begin, end - begin).find(':') == kNone) {
    return at;
  }
  return SkipWhile(text, end + IsAnyOf(text[end], U"])"), IsSpace);
}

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

Turn TurnOf(std::string_view text) {
  constexpr size_t kLongestName = 120;
  const size_t begin = SkipTime(text, 0);
  const std::string_view start = text.substr(begin, kLongestName);
  size_t colon = start.find(':');
  while (colon != kNone && IsAsciiDigit(CharacterAt(start, colon + 1).code)) {
    colon = start.find(':', colon + 1);
  }
  if (colon == kNone) return {.speech = text};
  const size_t after = begin + colon + 1;
  const size_t speech = SkipWhile(text, after, IsSpace);
  std::string_view speaker = Trim(start.substr(0, colon));
  // A role or a time may follow the name, in brackets.
  const size_t bracket = speaker.ends_with(')') || speaker.ends_with(']')
                             ? speaker.find_first_of("([")
                             : kNone;
  const std::string_view name = Trim(speaker.substr(0, bracket));
  if ((speech == after && after < text.size()) || !IsName(name, 6) ||
      IsLabel(name)) {
    return {.speech = text};
  }
  if (bracket != kNone && SkipTime(speaker, bracket) > bracket) speaker = name;
  return {speaker, text.substr(speech)};
}

static bool IsTranscript(const Prose& prose) {
  constexpr size_t kEnough = 100;
  size_t paragraphs = 0;
  size_t turns = 0;
  absl::flat_hash_set<std::string_view> speakers;
  for (const Block& block : prose.blocks()) {
    if (block.kind != BlockKind::kParagraph) continue;
    const Turn turn = TurnOf(prose.TextOf(block));
    if (!turn.speaker.empty() && !turn.speech.empty()) {
      ++turns;
      speakers.insert(turn.speaker);
    }
    if (++paragraphs == kEnough) break;
  }
  // In a glossary or a form, no name comes back.
  const bool take_turns = (turns - speakers.size()) * 4 >= turns ||
                          (turns == paragraphs && turns <= 3);
  return speakers.size() >= 2 && take_turns && turns * 4 >= paragraphs;
}

void FindSpeakers(Prose& prose) {
  if (!IsTranscript(prose)) return;
  for (Block& block : prose.blocks()) {
    if (!block.IsProse()) continue;
    const Turn turn = TurnOf(prose.TextOf(block));
    if (turn.speaker.empty()) continue;
    prose.cues().push_back({block.begin, FoldSpaces(turn.speaker)});
    if (HasWord(turn.speech)) {
      block.begin = block.end - turn.speech.size();
    } else {
      block.kind = BlockKind::kOther;
    }
  }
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
