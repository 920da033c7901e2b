#include "server/daemon/address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "engine/quote.h"

namespace pith {
namespace {

bool IsLoopback(const sockaddr& address) {
  if (address.sa_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(
        &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr);
  }
  const in_addr& ip = reinterpret_cast<const sockaddr_in&>(address).sin_addr;
  return ntohl(ip.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

absl::Status BadAddress(const std::string& text, std::string_view cause) {
  return absl::InvalidArgumentError(fmt::format(
      "cannot listen on {}: {}; write HOST:PORT, as in 127.0.0.1:7484 or "
      "[::1]:7484, or unix:PATH",
      Quote(text), cause));
}

}  // namespace

absl::StatusOr<Address> Address::Parse(const std::string& text) {
  if (absl::string_view path = text; absl::ConsumePrefix(&path, "unix:")) {
    if (path.empty() || path.size() >= sizeof(sockaddr_un::sun_path)) {
      return BadAddress(text, "a socket's path has 1 to 107 bytes");
    }
    return Address{text, std::string(path), /*local=*/true};
  }

  const size_t colon = text.rfind(':');
  uint32_t port = 0;
  if (colon == std::string::npos ||
      !absl::SimpleAtoi(text.substr(colon + 1), &port) || port > UINT16_MAX) {
    return BadAddress(text, "it needs a port from 0 to 65535");
  }
  std::string host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find(':') != std::string::npos) {
    return BadAddress(text, "an IPv6 address needs brackets");
  }
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, nullptr, &found)) {
    return BadAddress(text, gai_strerror(error));
  }
  Address address{.text = text, .local = true};
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    address.local &= IsLoopback(*each->ai_addr);
  }
  freeaddrinfo(found);
  return address;
}

std::string Address::WithPort(int port) const {
  if (!socket_path.empty()) return text;
  return fmt::format("{}:{}", text.substr(0, text.rfind(':')), port);
}

absl::Status CheckSocketIsFree(const Address& address) {
  if (address.socket_path.empty()) return absl::OkStatus();
  sockaddr_un name{.sun_family = AF_UNIX};
  address.socket_path.copy(name.sun_path, sizeof(name.sun_path) - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
  const bool answered =
      connect(probe, reinterpret_cast<sockaddr*>(&name), sizeof(name)) == 0;
  close(probe);
  if (!answered) return absl::OkStatus();
  return absl::AlreadyExistsError(
      fmt::format("a daemon already listens on {}; stop it, or choose another "
                  "--listen",
                  Quote(address.text)));
}

}  // namespace pith
