// Times as transcripts and chats write them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace pith {

struct Stamp {
  size_t end;  // In the text.
  // Of "M:SS" or "H:MM:SS". None for a time of day: one with a date, AM or PM.
  std::optional<double> seconds;
  bool has_hours;  // It has three fields.
  bool bracketed;
};

// "0:10", "00:01:02,500", "[10:05 AM]", "3/4/2025, 10:05:11" or "Mar 4, 2025 at
// 10:05", if one stands at `at` and no word goes on after it.
std::optional<Stamp> StampAt(std::string_view source, size_t at);

// "10:05" may be ten minutes into a recording or five past ten. A recording's
// first time is near zero.
inline bool StartsRecording(const Stamp& first) {
  return first.seconds && *first.seconds < (first.has_hours ? 3600 : 300);
}

}  // namespace pith
