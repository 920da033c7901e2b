#include "server/grpc/arrivals.h"

#include <chrono>
#include <utility>

namespace pith {

Arrivals::Arrivals(const Limits& limits, std::function<size_t()> heap_bytes)
    : most_growth_(limits.arriving_bytes()),
      heap_bytes_(std::move(heap_bytes)),
      watcher_([this](const std::stop_token& stop) { Watch(stop); }) {}

bool Arrivals::Receive(const std::function<void()>& receive,
                       const std::function<void()>& interrupt) {
  std::unique_lock lock(mutex_);
  const auto arrival = open_.insert(open_.end(), {interrupt});
  if (!std::exchange(awake_, true)) started_.notify_one();
  lock.unlock();
  receive();
  lock.lock();
  const bool refused = arrival->refused;
  open_.erase(arrival);
  return !refused;
}

void Arrivals::Watch(const std::stop_token& stop) {
  // A fast network brings some tens of megabytes in this time.
  constexpr std::chrono::milliseconds kRound(20);
  std::unique_lock lock(mutex_);
  while (started_.wait(lock, stop, [this] { return awake_; }) &&
         !stop.stop_requested()) {
    started_.wait_for(lock, stop, kRound, [] { return false; });
    RefuseExcess();
    awake_ = !open_.empty();
  }
}

void Arrivals::RefuseExcess() {
  constexpr size_t kSpared = 2;
  if (open_.empty()) return;
  const size_t heap = heap_bytes_();
  size_t kept = 0;
  for (Arrival& arrival : open_) {
    if (!arrival.heap_at_start) arrival.heap_at_start = heap;
    if (arrival.refused || ++kept <= kSpared) continue;
    arrival.refused = heap > *arrival.heap_at_start + most_growth_;
    if (arrival.refused) arrival.interrupt();
  }
}

}  // namespace pith
