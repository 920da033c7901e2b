// What all list calls share.
#pragma once

#include <algorithm>

#include <absl/status/statusor.h>

namespace pith {

// How many items a request's `page_size` asks for.
inline absl::StatusOr<int> PageSize(int requested) {
  if (requested < 0) {
    return absl::InvalidArgumentError(
        "page_size is negative; leave it out for pages of 100");
  }
  return requested == 0 ? 100 : std::min(requested, 1000);
}

inline absl::Status BadPageToken() {
  return absl::InvalidArgumentError(
      "page_token is not the next_page_token of this list; leave it out to "
      "start over");
}

}  // namespace pith
