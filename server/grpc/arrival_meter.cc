#include "server/grpc/arrival_meter.h"

#include <mutex>
#include <set>
#include <utility>

#include "os/tcp_table.h"

namespace pith {
namespace {

std::mutex mutex;
std::multiset<std::string> metered_peers;  // One for each meter.

}  // namespace

ArrivalMeter::ArrivalMeter(std::string peer, std::span<const int> ports)
    : peer_(std::move(peer)),
      connection_bytes_(os::ReceivedBytesCounter(peer_, ports)),
      seen_(connection_bytes_()) {
  const std::lock_guard lock(mutex);
  metered_peers.insert(peer_);
}

ArrivalMeter::~ArrivalMeter() {
  const std::lock_guard lock(mutex);
  metered_peers.erase(metered_peers.find(peer_));
}

size_t ArrivalMeter::Bytes() {
  if (const uint64_t now = connection_bytes_(); now > seen_) {
    const std::lock_guard lock(mutex);
    bytes_ += (now - seen_) / metered_peers.count(peer_);
    seen_ = now;
  }
  return bytes_;
}

}  // namespace pith
