// The addresses that pithd listens on.
#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace pith {

struct Address {
  // Takes HOST:PORT, [IPV6]:PORT or unix:PATH, and resolves the host.
  static absl::StatusOr<Address> Parse(const std::string& text);
  std::string ToString() const;

  std::string host;  // Without brackets.
  int port = 0;
  std::string socket_path;  // Empty for TCP.
  bool local = false;       // Whether only this machine can reach it.
};

// Fails if a daemon listens on the Unix socket. Listening would replace the
// socket, and leave that daemon out of reach.
absl::Status CheckSocketIsFree(const Address& address);

absl::Status CannotListen(const Address& address);

}  // namespace pith
