#include "server/address.h"

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "os/socket.h"

namespace pith {
namespace {

absl::Status BadAddress(const std::string& text, std::string_view cause) {
  return absl::InvalidArgumentError(fmt::format(
      "cannot listen on {}: {}; write HOST:PORT, as in 127.0.0.1:7484 or "
      "[::1]:7484, or unix:PATH",
      Quote(text), cause));
}

}  // namespace

absl::StatusOr<Address> Address::Parse(const std::string& text) {
  if (absl::string_view path = text; absl::ConsumePrefix(&path, "unix:")) {
    if (path.empty() || path.size() > os::kLongestSocketPath) {
      return BadAddress(text, "a socket's path has 1 to 107 bytes");
    }
    return Address{.socket_path = std::string(path), .local = true};
  }

  const size_t colon = text.rfind(':');
  int port = 0;
  if (colon == std::string::npos ||
      !absl::SimpleAtoi(text.substr(colon + 1), &port) || port < 0 ||
      port > UINT16_MAX) {
    return BadAddress(text, "it needs a port from 0 to 65535");
  }
  std::string host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.contains(':')) {
    return BadAddress(text, "an IPv6 address needs brackets");
  }
  const absl::StatusOr<bool> local = os::IsLoopback(host);
  if (!local.ok()) {
    return BadAddress(text, std::string(local.status().message()));
  }
  return Address{.host = host, .port = port, .local = *local};
}

std::string Address::ToString() const {
  if (!socket_path.empty()) return "unix:" + socket_path;
  return host.contains(':') ? fmt::format("[{}]:{}", host, port)
                            : fmt::format("{}:{}", host, port);
}

absl::Status CheckSocketIsFree(const Address& address) {
  if (address.socket_path.empty() ||
      !os::SomeoneListensOn(address.socket_path)) {
    return absl::OkStatus();
  }
  return absl::AlreadyExistsError(fmt::format(
      "a daemon already listens on {}; stop it, or choose another address",
      Quote(address.ToString())));
}

absl::Status CannotListen(const Address& address) {
  return absl::UnavailableError(fmt::format(
      "cannot listen on {}: {}; choose another address",
      Quote(address.ToString()),
      address.socket_path.empty()
          ? "the port is in use or reserved, or the host is not this machine"
          : "its folder is missing or not writable, or a file has that name"));
}

}  // namespace pith
