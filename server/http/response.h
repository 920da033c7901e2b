#pragma once

#include <string>
#include <string_view>

#include <absl/status/status.h>

namespace pith::http {

struct Response {
  int status = 200;
  std::string_view type = "application/json";
  std::string body;
  std::string headers;  // Whole lines, each ending in CRLF.
};

// With the HTTP status that is usual for its code, unless `status` is given.
Response ErrorResponse(const absl::Status& error, int status = 0);

// All before the body.
std::string HeadOf(const Response& response, bool keep_alive);

}  // namespace pith::http
