// One line of a chat or a timed transcript, by its own looks.
#pragma once

#include <optional>
#include <string_view>

#include "engine/text/formats/transcript/stamp.h"

namespace pith {

struct LogEntry {
  bool opens() const { return stamp || !name.empty(); }
  bool dated() const { return stamp && !stamp->seconds && !trailing; }

  std::optional<Stamp> stamp;
  std::string_view name;    // Perhaps a speaker's.
  std::string_view speech;  // If `name` is one.
  std::string_view text;    // If it is not.
  bool marked = false;      // The layout leaves no doubt that `name` is one.
  bool nicked = false;      // As on IRC.
  bool addressed = false;   // As in Zoom's chat.
  bool trailing = false;    // "Ann 10:05" may as well be "See you at 10:05".
};

LogEntry EntryOf(std::string_view line);

// Without the marks of direction, rank and state that programs put around it.
std::string_view BareName(std::string_view name);

}  // namespace pith
