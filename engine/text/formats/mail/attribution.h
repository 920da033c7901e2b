// The lines that say whose words follow, in a reply or a forwarded mail.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pith {

// "Ann Lund" of '"Ann Lund" <ann@a.example>' or "ann at a.example (Ann Lund)".
// The address, where there is no name.
std::string SenderName(std::string_view from);

struct Attribution {
  std::string author;  // Empty if it is not clear.
  bool dated;          // It has a date or an address, as a program's has.
};

// Reads "On Mon, 3 Mar 2025 at 09:13, Ann <ann@a.example> wrote:" and the like,
// in the languages of the common mail programs.
std::optional<Attribution> AttributionOf(std::string_view line);

// Whether it is short and has a time of day.
bool IsDateLine(std::string_view line);

}  // namespace pith
