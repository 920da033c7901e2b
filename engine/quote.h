#pragma once

#include <string>
#include <string_view>

namespace pith {

// A user's text as it may stand in an error message: in double quotes, on one
// line, valid UTF-8, and cut short, since a long message overflows gRPC's
// metadata and hides the error.
std::string Quote(std::string_view text);

}  // namespace pith
