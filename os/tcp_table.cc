#include "os/tcp_table.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <vector>

#include <absl/strings/numbers.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/tcp.h>

#include "os/socket.h"

namespace pith::os {
namespace {

// All but TIME_WAIT (6) and LISTEN (10), in which no call is under way.
constexpr uint32_t kConnectedStates = ~(1U << 6 | 1U << 10);

// An IPv4 address is held in its IPv6 form, since a socket may use either.
struct Endpoint {
  std::array<uint32_t, 4> ip;
  uint16_t port;  // In network order.

  bool operator==(const Endpoint&) const = default;
};

Endpoint EndpointOf(int family, const uint32_t* ip, uint16_t port) {
  if (family == AF_INET) return {{0, 0, htonl(0xFFFF), ip[0]}, port};
  return {{ip[0], ip[1], ip[2], ip[3]}, port};
}

std::optional<Endpoint> Parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const int family = text.starts_with('[') ? AF_INET6 : AF_INET;
  const std::string host(family == AF_INET6 ? text.substr(1, colon - 2)
                                            : text.substr(0, colon));
  uint32_t ip[4] = {};
  uint32_t port = 0;
  if (inet_pton(family, host.c_str(), ip) != 1 ||
      !absl::SimpleAtoi(std::string(text.substr(colon + 1)), &port)) {
    return std::nullopt;
  }
  return EndpointOf(family, ip, htons(port));
}

// One socket of the table.
struct Row {
  Endpoint own() const {
    return EndpointOf(socket.idiag_family, socket.id.idiag_src,
                      socket.id.idiag_sport);
  }
  Endpoint other() const {
    return EndpointOf(socket.idiag_family, socket.id.idiag_dst,
                      socket.id.idiag_dport);
  }

  inet_diag_msg socket;
  tcp_info traffic;
};

Row RowOf(nlmsghdr* message) {
  auto* socket = static_cast<inet_diag_msg*>(NLMSG_DATA(message));
  Row row{*socket};
  int rest = message->nlmsg_len - NLMSG_LENGTH(sizeof(*socket));
  for (auto* part = reinterpret_cast<rtattr*>(socket + 1); RTA_OK(part, rest);
       part = RTA_NEXT(part, rest)) {
    if (part->rta_type != INET_DIAG_INFO) continue;
    std::memcpy(&row.traffic, RTA_DATA(part),
                std::min<size_t>(RTA_PAYLOAD(part), sizeof(row.traffic)));
  }
  return row;
}

// Adds the socket with this id or, with NLM_F_DUMP, all with its ports that are
// not 0. False if the answer was not whole.
bool Query(uint8_t family, const inet_diag_sockid& id, uint16_t flags,
           std::vector<Row>& rows) {
  const Socket kernel(
      socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  const struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request{{.nlmsg_len = sizeof(request),
             .nlmsg_type = SOCK_DIAG_BY_FAMILY,
             .nlmsg_flags = static_cast<uint16_t>(NLM_F_REQUEST | flags)},
            {.sdiag_family = family,
             .sdiag_protocol = IPPROTO_TCP,
             .idiag_ext = 1 << (INET_DIAG_INFO - 1),
             .idiag_states = kConnectedStates,
             .id = id}};
  if (send(kernel.descriptor(), &request, sizeof(request), 0) < 0) return false;
  alignas(nlmsghdr) char buffer[8192];
  do {
    int64_t size = recv(kernel.descriptor(), buffer, sizeof(buffer), 0);
    if (size <= 0) return false;
    for (auto* message = reinterpret_cast<nlmsghdr*>(buffer);
         NLMSG_OK(message, size); message = NLMSG_NEXT(message, size)) {
      if (message->nlmsg_type != SOCK_DIAG_BY_FAMILY) {
        return message->nlmsg_type == NLMSG_DONE;
      }
      rows.push_back(RowOf(message));
    }
  } while (flags == NLM_F_DUMP);
  return true;
}

// The sockets at one end of the connection: usually one.
enum class End { kOurs, kPeers };
std::vector<Row> SocketsAt(End end, std::string_view peer_text,
                           std::span<const int> ports) {
  const std::optional<Endpoint> peer = Parse(peer_text);
  if (!peer) return {};
  inet_diag_sockid filter{};
  (end == End::kPeers ? filter.idiag_sport : filter.idiag_dport) = peer->port;
  std::vector<Row> rows;
  if (!Query(AF_INET, filter, NLM_F_DUMP, rows) ||
      !Query(AF_INET6, filter, NLM_F_DUMP, rows)) {
    return {};
  }
  std::erase_if(rows, [&](const Row& row) {
    const Endpoint theirs = end == End::kPeers ? row.own() : row.other();
    const Endpoint ours = end == End::kPeers ? row.other() : row.own();
    return theirs != *peer || !std::ranges::contains(ports, ntohs(ours.port));
  });
  return rows;
}

}  // namespace

std::optional<uid_t> UserOfPeer(std::string_view peer,
                                std::span<const int> ports) {
  std::optional<uid_t> user;
  for (const Row& row : SocketsAt(End::kPeers, peer, ports)) {
    // A socket that its process has closed has no inode, and shows as root's.
    const uid_t holder = row.socket.idiag_uid;
    if (row.socket.idiag_inode == 0 || user.value_or(holder) != holder) {
      return std::nullopt;
    }
    user = holder;
  }
  return user;
}

std::function<uint64_t()> ReceivedBytesCounter(std::string_view peer,
                                               std::span<const int> ports) {
  return [found = SocketsAt(End::kOurs, peer, ports)] {
    std::vector<Row> now;
    for (const Row& row : found) {
      Query(row.socket.idiag_family, row.socket.id, 0, now);
    }
    uint64_t bytes = 0;
    for (const Row& row : now) bytes += row.traffic.tcpi_bytes_received;
    return bytes;
  };
}

}  // namespace pith::os
