#include "engine/text/formats/mail/attribution.h"

#include <algorithm>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/phrases.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

constexpr Phrases kVerbs(
    "wrote|writes|Quoting|a écrit|schrieb|escribió|escreveu|ha scritto|"
    "het volgende geschreven|schreef|skrev|kirjoitti|napisał(a)|napisał|"
    "pisze|napsal(a)|написал(а)|написал|писал(а)|пишет|şunu yazdı|写道|寫道|"
    "작성|geschreven|napsal|napísal|ezt írta|έγραψε|a scris|menulis|đã viết|"
    "пише");

// What may stand between a time and the name after it, besides its zone.
constexpr Phrases kLinkWords(
    "Uhr|MEZ|MESZ|nachm.|vorm.|π.μ.|μ.μ.|ο/η|heeft|schreef|odesílatel|"
    "uživatel|používateľ|пользователь|użytkownik|időpontban");

bool HasDigit(std::string_view text) {
  return std::ranges::any_of(text, IsAsciiDigit);
}

// "CET", "AEDT", "GMT+1"
bool IsZone(std::string_view word) {
  word = word.substr(0, word.find_first_of("+-"));
  return word == "UTC" ||
         (word.size() <= 4 && AllOf(word, IsUpper) && word.size() >= 3 &&
          word.ends_with('T') && IsAnyOf(word[word.size() - 2], U"SDEM"));
}

// The end of the last time, such as "09:13 +0100" or "9.13", or 0.
size_t TimeEnd(std::string_view words) {
  size_t end = 0;
  for (size_t at = 0; at < words.size(); ++at) {
    if (!IsAsciiDigit(words[at])) continue;
    const size_t digits = SkipWhile(words, at, IsAsciiDigit);
    const char32_t before = CharacterBefore(words, at).code;
    const bool dotted =
        before == ' ' && CharacterAt(words, digits).code == '.' &&
        SkipWhile(words, digits + 1, IsAsciiDigit) == digits + 3 &&
        CharacterAt(words, digits + 3).code != '.';
    if (const std::optional<Stamp> time = StampAt(words, at)) {
      end = time->end;
    } else if (dotted) {
      end = digits + 3;
    } else if (IsAnyOf(before, U"+-") && end > 0) {
      end = digits;
    }
    at = std::max(end, digits) - 1;
  }
  return end;
}

// What follows the date and the time in "On 3 Mar 2025 at 09:13, Ann <a@b>".
std::string_view AfterDate(std::string_view text) {
  const std::string_view words = text.substr(0, text.find_first_of("<\"@"));
  size_t end = TimeEnd(words);
  // Without a time, a comma ends the date: "On Monday 3 March, Ann".
  if (const size_t comma = words.rfind(',');
      end == 0 && comma != kNone &&
      (HasDigit(words) || words.starts_with("On "))) {
    end = comma;
  }
  while (true) {
    text = Strip(text.substr(end), U",，");
    end = text.find_first_of(" ,");
    const std::string_view word = Strip(text.substr(0, end), U"()");
    if (end == kNone || !(kLinkWords.Has(word) || IsZone(word))) return text;
  }
}

std::string AuthorIn(std::string_view text) {
  // "Ann <a@b> 于2025年3月3日 09:13" has its date after the name.
  const size_t open = text.find('<');
  const std::string name =
      SenderName(open != kNone && !HasDigit(text.substr(0, open)) &&
                         !text.starts_with("On ")
                     ? text
                     : AfterDate(text));
  const bool one_word = !name.contains(' ');
  const bool is_name =
      one_word ? name != "you" && name != "You" && name != "I" &&
                     IsLetter(CharacterAt(name, 0).code)
               : !HasDigit(name) && !name.starts_with("On ") &&
                     (open != kNone || HasDigit(text) || LooksLikeName(name));
  return is_name ? name : "";
}

std::optional<Attribution> AttributionBy(std::string_view verb,
                                         std::string_view line) {
  const size_t at = line.rfind(verb);
  if (at == kNone || IsLower(CharacterAt(line, at + verb.size()).code))
    return std::nullopt;
  const std::string_view before = Trim(line.substr(0, at));
  const std::string_view after = Trim(line.substr(at + verb.size()));
  // German has the name after the verb, and Outlook the date.
  const bool name_follows = verb == "Quoting"
                                ? before.empty()
                                : verb.starts_with('s') && !after.empty() &&
                                      (HasDigit(before) || !HasDigit(after));
  if (!name_follows && !after.empty() && !HasDigit(after)) return std::nullopt;
  Attribution found{
      AuthorIn(name_follows ? after : before),
      line.contains("@") || std::ranges::count_if(line, IsAsciiDigit) >= 5};
  if (found.dated || !found.author.empty() || before == "You") return found;
  return std::nullopt;
}

}  // namespace

std::string SenderName(std::string_view from) {
  from = Trim(from.substr(0, ValidPrefix(from.substr(0, 4 * kLongestName))));
  const size_t open = std::min(from.find('<'), from.find("[mailto:"));
  std::string_view name = from.substr(0, open);
  const size_t comment = name.find('(');
  if (comment != kNone && name.ends_with(')')) {
    const std::string_view before = name.substr(0, comment);
    if (before.contains("@") || before.contains(" at ")) {
      name = name.substr(comment + 1, name.size() - comment - 2);
    } else if (name.contains("@")) {
      name = before;
    }
  }
  name = Strip(name, U"\"'*\\«»„“”,(");
  if (name.empty() && open != kNone) {
    name = from.substr(open + 1);
    ConsumePrefix(name, "mailto:");
    name = name.substr(0, name.find_first_of("<>]"));
  }
  // A list sends on behalf of its members: "Ann via dev".
  name = Strip(name.substr(0, name.find(" via ")), U"\"'");
  return name.size() <= kLongestName && HasWord(name) ? FoldSpaces(name) : "";
}

std::optional<Attribution> AttributionOf(std::string_view line) {
  constexpr size_t kLongest = 400;
  if (line.size() > kLongest) return std::nullopt;
  if (line.starts_with("--") && line.ends_with("--")) {
    line = Strip(line, U"-");
  } else if (!ConsumeSuffix(line, ":") && !ConsumeSuffix(line, "：")) {
    return std::nullopt;
  }
  std::optional<Attribution> found;
  kVerbs.Find([&](std::string_view verb) {
    return (found = AttributionBy(verb, line)).has_value();
  });
  if (found || !line.contains("@") || !line.contains("<") || !HasDigit(line))
    return found;
  // "2025-03-03 9:13 GMT+01:00 Ann <ann@a.example>:", "* Ann <a@b> [3 Mar]:"
  const bool bare = IsAnyOf(CharacterBefore(line, line.size()).code, U">]");
  // Any other language has a time and an address too, but so may a sentence.
  if (!bare && TimeEnd(line) == 0) return std::nullopt;
  return Attribution{AuthorIn(Strip(line, U"*")), bare};
}

bool IsDateLine(std::string_view line) {
  constexpr size_t kLongest = 60;
  return line.size() <= kLongest && TimeEnd(line) > 0;
}

}  // namespace pith
