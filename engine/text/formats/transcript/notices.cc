#include "engine/text/formats/transcript/notices.h"

#include <algorithm>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/phrases.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr Phrases kOpenings(
    "Reacted to \"|Reacted to “|Replying to \"|Replying to “|<Media omitted>|"
    "<attached: |Missed voice call|Missed video call|"
    "This message was deleted|You deleted this message|Last reply |"
    "Messages and calls are end-to-end encrypted|[In reply to |"
    "Pinned a message.|--- Log opened|--- Log closed|--- Day changed|"
    "**** BEGIN LOGGING|**** ENDING LOGGING|Meeting ended after |"
    "Transcription ended after |"
    "This editable transcript was computer generated");

constexpr Phrases kEndings(
    "started transcription|stopped transcription|joined the meeting|"
    "left the meeting|has joined the channel|has left the channel|"
    "image omitted|video omitted|audio omitted|sticker omitted|GIF omitted|"
    "document omitted|(file attached)|View thread| message(s)");

// WhatsApp's first line.
constexpr Phrases kEncryptionNotices(
    "end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta|"
    "сквозным шифрованием");

// "3 replies", "like 2"
bool IsTally(std::string_view line) {
  const size_t begin = SkipWhile(line, 0, IsAsciiDigit);
  const size_t end = SkipBackWhile(line, line.size(), IsAsciiDigit);
  const std::string_view after = line.substr(begin);
  const std::string_view before = line.substr(0, end);
  return (begin > 0 && (after == " reply" || after == " replies")) ||
         (end < line.size() &&
          (before == "like " || before == "heart " || before == "laugh "));
}

// ":+1:", ":tada: :tada:"
bool IsEmojiCodes(std::string_view line) {
  while (const size_t size = EmojiCodeSize(line))
    line = Trim(line.substr(size));
  return line.empty();
}

}  // namespace

bool IsChatNotice(std::string_view line) {
  constexpr size_t kLongest = 240;
  constexpr size_t kLongestSubject = 40;
  if (line.size() > kLongest) return false;
  // WhatsApp marks its own words so on an iPhone, and names its files so.
  if (line.starts_with("\u200E") ||
      (line.ends_with(')') && line.substr(0, line.find(' ')).contains("-WA0")))
    return true;
  // After a name or nothing. In "I left the meeting", somebody speaks.
  const auto ends = [&](std::string_view words) {
    if (!line.ends_with(words)) return false;
    const std::string_view subject = line.substr(0, line.size() - words.size());
    return subject.size() <= kLongestSubject && !subject.starts_with("I ") &&
           !subject.starts_with("We ") && std::ranges::count(subject, ' ') <= 3;
  };
  return kOpenings.AnyStarts(line) || !kEndings.Find(ends).empty() ||
         (line.starts_with("Removed a ") && line.contains(" reaction from ")) ||
         (line.starts_with("=== ") && line.contains(" is now known as ")) ||
         IsTally(line) || IsEmojiCodes(line);
}

bool IsChatEvent(std::string_view text) {
  return Phrases("*** |* |*\t|-!- |-->|<--|--\t|--- ").AnyStarts(text) ||
         (!text.contains(":") && kEncryptionNotices.CountIn(text) > 0);
}

bool StartsEnclosure(std::string_view line) {
  return line.starts_with('{') &&
         Phrases("{Attachments}|{Embed}|{Reactions}|{Stickers}").Has(line);
}

std::string_view WithoutRemark(std::string_view message) {
  if (ConsumeSuffix(message, "(edited)")) return Trim(message);
  if (!message.ends_with('>')) return message;
  const size_t open = SkipBackWhile(
      message, message.size() - 1,
      [](char32_t code) { return IsLetter(code) || IsAnyOf(code, U" ."); });
  std::string_view before = message.substr(0, open);
  const std::string_view remark = message.substr(open);
  const char32_t first = CharacterAt(remark, 0).code;
  // Not "a vector<Unsigned Int>", "<your name>" or "<Enter>".
  if (!ConsumeSuffix(before, "<") || IsLower(first) ||
      !(remark.contains(" ") || IsUnspaced(first)))
    return message;
  ConsumeSuffix(before, "\u200E");
  return before.empty() || before.ends_with(' ') ? Trim(before) : message;
}

size_t EmojiCodeSize(std::string_view text) {
  constexpr size_t kLongest = 64;
  text = text.substr(0, kLongest);
  const size_t name = text.starts_with("<a:")  ? 3
                      : text.starts_with("<:") ? 2
                                               : text.starts_with(':');
  const size_t end = SkipWhile(text, name, [](char32_t code) {
    return code < 0x80 && (IsWordCharacter(code) || IsAnyOf(code, U"_+-"));
  });
  if (name == 0 || end == name || CharacterAt(text, end).code != ':') return 0;
  if (name == 1) {
    return IsWordCharacter(CharacterAt(text, end + 1).code) ? 0 : end + 1;
  }
  const size_t close = SkipWhile(text, end + 1, IsAsciiDigit);
  return CharacterAt(text, close).code == '>' ? close + 1 : 0;
}

bool IsSoundCaption(std::string_view line) {
  constexpr size_t kLongest = 48;
  const auto inside = [](char32_t code) {
    return !IsClosingBracket(code) && !IsStop(code) && !IsDigit(code);
  };
  const Character last = CharacterBefore(line, line.size());
  return line.size() <= kLongest && std::ranges::count(line, ' ') < 4 &&
         IsOpeningBracket(CharacterAt(line, 0).code) &&
         IsClosingBracket(last.code) &&
         SkipWhile(line, 0, inside) == line.size() - last.size;
}

}  // namespace pith
