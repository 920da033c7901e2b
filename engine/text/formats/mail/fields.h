// The header that a mail program pastes above a quoted or forwarded message.
#pragma once

#include <string_view>

namespace pith {

enum class Field {
  kNone,
  kUnknown,  // It has a label, perhaps in another language.
  kFrom,
  kSubject,
  kOther
};

// What a line of a pasted header is: "From: Ann", "Gesendet: Montag".
Field FieldOf(std::string_view line);
std::string_view FieldValue(std::string_view line);

// "-----Original Message-----", "Begin forwarded message:"
bool IntroducesMessage(std::string_view line);

// The subject without "Re:", "Fwd:" and a list's "[tag]".
std::string_view BareSubject(std::string_view subject);

}  // namespace pith
