// The refusal that is worth another try. A full disk has the same code,
// RESOURCE_EXHAUSTED, so this one carries a detail: a google.rpc.RetryInfo.
#pragma once

#include <string_view>

#include <absl/status/status.h>

namespace pith {

inline constexpr char kRetryInfoType[] =
    "type.googleapis.com/google.rpc.RetryInfo";

// `flag` is the one of pithd that sets the limit.
absl::Status Overloaded(std::string_view cause, std::string_view flag);

bool IsOverloaded(const absl::Status& status);

}  // namespace pith
