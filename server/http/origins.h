// Keeps the pages of other sites from calling the daemon through a browser that
// can reach it.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "server/http/request_parser.h"

namespace pith::http {

struct AllowedNames {
  std::vector<std::string> hosts;    // Beside IP addresses and "localhost".
  std::vector<std::string> origins;  // Such as "https://app.example.com".
};

// A site can point a name of its own at this machine, and its pages then count
// as the daemon's. The Host header gives that away.
absl::Status CheckHost(const AllowedNames& allowed,
                       const RequestParser& request);

// Returns the headers that let an allowed page of another site read the answer,
// or none if no such page calls.
absl::StatusOr<std::string> CheckOrigin(const AllowedNames& allowed,
                                        const RequestParser& request,
                                        bool encrypted);

}  // namespace pith::http
