// The addresses that pithd listens on.
#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace pith {

struct Address {
  // Takes HOST:PORT, [IPV6]:PORT or unix:PATH, and resolves the host.
  static absl::StatusOr<Address> Parse(const std::string& text);

  // As given, but with the port that was bound in place of 0.
  std::string WithPort(int port) const;

  std::string text;
  std::string socket_path;  // Empty for TCP.
  bool local = false;       // Whether only this machine can reach it.
};

// Fails if a daemon listens on the Unix socket. gRPC would replace the socket,
// and leave that daemon out of reach.
absl::Status CheckSocketIsFree(const Address& address);

}  // namespace pith
