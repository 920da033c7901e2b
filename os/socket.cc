#include "os/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

namespace pith::os {
namespace {

constexpr int kFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

union AnyAddress {
  sockaddr_storage storage;
  sockaddr plain;
  sockaddr_in v4;
  sockaddr_in6 v6;
  sockaddr_un path;
};

AnyAddress AddressOfPath(const std::string& path) {
  AnyAddress address{.path = {.sun_family = AF_UNIX}};
  path.copy(address.path.sun_path, kLongestSocketPath);
  return address;
}

using Resolved = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

absl::StatusOr<Resolved> Resolve(const std::string& host) {
  const addrinfo streams{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &streams, &found)) {
    return absl::NotFoundError(gai_strerror(error));
  }
  return Resolved(found, freeaddrinfo);
}

AnyAddress& AddressOf(const addrinfo& entry) {
  return *reinterpret_cast<AnyAddress*>(entry.ai_addr);
}

void TurnOn(const Socket& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.descriptor(), level, option, &on, sizeof(on));
}

bool Listen(const Socket& socket, const sockaddr* address, socklen_t size) {
  return bind(socket.descriptor(), address, size) == 0 &&
         listen(socket.descriptor(), SOMAXCONN) == 0;
}

}  // namespace

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool Socket::Await(Event event, std::chrono::milliseconds timeout) const {
  constexpr short kEvents[] = {POLLIN, POLLOUT, POLLRDHUP};
  pollfd wanted{descriptor_, kEvents[static_cast<size_t>(event)]};
  return poll(&wanted, 1, std::max<int>(0, timeout.count())) > 0;
}

std::optional<Socket> Socket::Accept() const {
  Socket connection(accept4(descriptor_, nullptr, nullptr, kFlags));
  if (connection.descriptor_ < 0) return std::nullopt;
  TurnOn(connection, IPPROTO_TCP, TCP_NODELAY);
  TurnOn(connection, SOL_SOCKET, SO_KEEPALIVE);
  return connection;
}

void Socket::Shutdown() const { shutdown(descriptor_, SHUT_RDWR); }
void Socket::EndWriting() const { shutdown(descriptor_, SHUT_WR); }

int Socket::port() const {
  AnyAddress own{};
  socklen_t size = sizeof(own);
  getsockname(descriptor_, &own.plain, &size);
  // The port lies at the same place for IPv4 and IPv6.
  return own.plain.sa_family == AF_UNIX ? 0 : ntohs(own.v4.sin_port);
}

std::string Socket::PeerAddress() const {
  AnyAddress peer{};
  socklen_t size = sizeof(peer);
  char host[NI_MAXHOST];
  if (getpeername(descriptor_, &peer.plain, &size) != 0 ||
      peer.plain.sa_family == AF_UNIX ||
      getnameinfo(&peer.plain, size, host, sizeof(host), nullptr, 0,
                  NI_NUMERICHOST) != 0) {
    return "";
  }
  const int port = ntohs(peer.v4.sin_port);
  return peer.plain.sa_family == AF_INET6 ? fmt::format("[{}]:{}", host, port)
                                          : fmt::format("{}:{}", host, port);
}

std::optional<uid_t> Socket::PeerUser() const {
  ucred peer{};
  socklen_t size = sizeof(peer);
  if (getsockopt(descriptor_, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) {
    return std::nullopt;
  }
  return peer.uid;
}

absl::StatusOr<bool> IsLoopback(const std::string& host) {
  const absl::StatusOr<Resolved> found = Resolve(host);
  if (!found.ok()) return found.status();
  for (const addrinfo* each = found->get(); each; each = each->ai_next) {
    const AnyAddress& address = AddressOf(*each);
    const bool loopback =
        each->ai_family == AF_INET6
            ? IN6_IS_ADDR_LOOPBACK(&address.v6.sin6_addr)
            : ntohl(address.v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    if (!loopback) return false;
  }
  return true;
}

std::vector<Socket> ListenOnPort(const std::string& host, int port) {
  const absl::StatusOr<Resolved> found = Resolve(host);
  if (!found.ok()) return {};
  std::vector<Socket> sockets;
  for (const addrinfo* each = found->get(); each; each = each->ai_next) {
    Socket listener(socket(each->ai_family, SOCK_STREAM | kFlags, 0));
    if (listener.descriptor() < 0) continue;  // The machine has no IPv6.
    TurnOn(listener, SOL_SOCKET, SO_REUSEADDR);
    AddressOf(*each).v4.sin_port = htons(port);
    if (Listen(listener, each->ai_addr, each->ai_addrlen)) {
      port = listener.port();
      sockets.push_back(std::move(listener));
    } else if (errno != EADDRNOTAVAIL && sockets.empty()) {
      return {};
    }
  }
  return sockets;
}

std::vector<Socket> ListenOnPath(const std::string& path) {
  if (std::error_code absent; std::filesystem::is_socket(path, absent)) {
    unlink(path.c_str());
  }
  Socket listener(socket(AF_UNIX, SOCK_STREAM | kFlags, 0));
  const AnyAddress address = AddressOfPath(path);
  std::vector<Socket> sockets;
  if (Listen(listener, &address.plain, sizeof(address.path))) {
    sockets.push_back(std::move(listener));
  }
  return sockets;
}

bool SomeoneListensOn(const std::string& path) {
  const Socket probe(socket(AF_UNIX, SOCK_STREAM | kFlags, 0));
  const AnyAddress address = AddressOfPath(path);
  return connect(probe.descriptor(), &address.plain, sizeof(address.path)) == 0;
}

}  // namespace pith::os
