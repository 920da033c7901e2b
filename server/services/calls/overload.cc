#include "server/services/calls/overload.h"

#include <absl/strings/cord.h>
#include <fmt/format.h>

namespace pith {

absl::Status Overloaded(std::string_view cause, std::string_view flag) {
  constexpr char kRetryAfterOneSecond[] = "\x0A\x02\x08\x01";  // Encoded.
  absl::Status status = absl::ResourceExhaustedError(
      fmt::format("overloaded: {}; back off and try again, or raise pithd's {}",
                  cause, flag));
  status.SetPayload(kRetryInfoType, absl::Cord(kRetryAfterOneSecond));
  return status;
}

bool IsOverloaded(const absl::Status& status) {
  return status.GetPayload(kRetryInfoType).has_value();
}

}  // namespace pith
