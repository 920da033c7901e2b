// What programs and captioners write into a transcript, and nobody said.
#pragma once

#include <cstddef>
#include <string_view>

namespace pith {

// 'Reacted to "..." with 👍', "<Media omitted>", "Ann started transcription".
bool IsChatNotice(std::string_view line);

// What follows a time in a line of a chat's own: "*** Joins: bo", "* bo waves".
bool IsChatEvent(std::string_view text);

// "{Embed}" and the like, after which the rest of a message is not its
// author's.
bool StartsEnclosure(std::string_view line);

// A message without the "(edited)" or "<Media omitted>" at its end.
std::string_view WithoutRemark(std::string_view message);

// The bytes of the ":tada:" or "<:tada:123>" at the start, or 0.
size_t EmojiCodeSize(std::string_view text);

// "[Music]", "(door closes)".
bool IsSoundCaption(std::string_view line);

}  // namespace pith
