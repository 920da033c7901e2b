// What programs and captioners write into a transcript, and nobody said.
#pragma once

#include <string_view>

namespace pith {

// 'Reacted to "..." with 👍', "<Media omitted>", "Ann started transcription".
bool IsChatNotice(std::string_view line);

// "[Music]", "(door closes)".
bool IsSoundCaption(std::string_view line);

}  // namespace pith
