// What all list calls share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>

#include <absl/status/statusor.h>
#include <absl/strings/numbers.h>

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

// A token that is a positive number. The first page's is 0.
inline absl::StatusOr<int64_t> NumberOfPageToken(const std::string& token) {
  int64_t number = 0;
  if (token.empty() || (absl::SimpleAtoi(token, &number) && number > 0)) {
    return number;
  }
  return BadPageToken();
}

// `items` hold one more than a page of `size` where there are more. Drops that
// one, and returns the next page's token: the `key` of the last that stays.
template <class Items, class Key>
std::string EndPage(Items& items, int size, Key key) {
  if (items.size() <= size) return "";
  items.RemoveLast();
  return std::invoke(key, items[size - 1]);
}

}  // namespace pith
