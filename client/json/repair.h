#pragma once

#include <string>
#include <string_view>

namespace pith::client {

// Rewrites what Python's json.dumps writes but simdjson refuses:
//  - NaN and the infinities become null, since they stand for missing values;
//  - half of a surrogate pair becomes U+FFFD;
//  - an integer that may not fit 64 bits becomes a string of its digits.
// All else, valid or not, stays as it is.
std::string RepairJson(std::string_view json);

}  // namespace pith::client
