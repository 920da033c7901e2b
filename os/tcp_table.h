// What Linux knows of a TCP connection to this process: see sock_diag(7). This
// needs no descriptor, which gRPC does not give out.
//
// A connection is named by its `peer`, such as "127.0.0.1:50412" or
// "[::1]:50412", and by the `ports` to one of which it was made.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace pith::os {

// The user who holds the other end open, if that is on this machine and there
// is no doubt.
std::optional<uid_t> UserOfPeer(std::string_view peer,
                                std::span<const int> ports);

// Returns a cheap function that gives the bytes received so far, or 0 if the
// system does not tell.
std::function<uint64_t()> ReceivedBytesCounter(std::string_view peer,
                                               std::span<const int> ports);

}  // namespace pith::os
