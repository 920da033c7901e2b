#include "engine/text/formats/transcript/notices.h"

#include <algorithm>
#include <array>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr auto kOpenings = std::to_array<std::string_view>(
    {"Reacted to \"", "Reacted to “", "Replying to \"", "Replying to “",
     "<Media omitted>", "<attached: ", "Missed voice call", "Missed video call",
     "This message was deleted", "You deleted this message", "Last reply ",
     "Messages and calls are end-to-end encrypted"});

constexpr auto kEndings = std::to_array<std::string_view>(
    {"started transcription", "stopped transcription", "joined the meeting",
     "left the meeting", "has joined the channel", "has left the channel",
     "image omitted", "video omitted", "audio omitted", "sticker omitted",
     "GIF omitted", "document omitted", "(file attached)", "View thread"});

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
bool IsEmojiCode(std::string_view line) {
  bool inside = false;
  for (const char byte : line) {
    if (byte == ':') {
      inside = !inside;
    } else if (inside == (byte == ' ')) {
      return false;
    }
  }
  return !inside;
}

}  // namespace

bool IsChatNotice(std::string_view line) {
  constexpr size_t kLongest = 240;
  constexpr size_t kLongestSubject = 40;
  ConsumePrefix(line, "\u200E");
  if (line.size() > kLongest) return false;
  const auto opens = [&](std::string_view words) {
    return line.starts_with(words);
  };
  // After a name or nothing. In "I left the meeting", somebody speaks.
  const auto ends = [&](std::string_view words) {
    if (!line.ends_with(words)) return false;
    const std::string_view subject = line.substr(0, line.size() - words.size());
    return subject.size() <= kLongestSubject && !subject.starts_with("I ") &&
           !subject.starts_with("We ") && std::ranges::count(subject, ' ') <= 3;
  };
  return std::ranges::any_of(kOpenings, opens) ||
         std::ranges::any_of(kEndings, ends) ||
         (opens("Removed a ") &&
          line.find(" reaction from ") != std::string_view::npos) ||
         IsTally(line) || IsEmojiCode(line);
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
