// Finds the messages of raw mail, and refuses what would take GMime too long.
#pragma once

#include <string_view>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

namespace pith {

// Whether the text starts with a message's header, or the "From " line of mbox.
bool IsRawMail(std::string_view text);

// The header at the start of the text, or "" if it is no message's.
std::string_view HeaderOf(std::string_view text);

// Calls `visit` with each message, and with the same bytes in lines that end at
// LF. Fails only past a limit.
absl::Status ForEachMessage(
    std::string_view text,
    absl::FunctionRef<void(std::string_view message, std::string_view lines)>
        visit);

}  // namespace pith
