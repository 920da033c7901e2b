// Bounds the memory of the messages that are still arriving.
//
// gRPC tells a message's size only once it holds all of it, and a crowd of
// senders outruns its quota. So this watches the heap instead: a message is
// refused if the heap grows by more than Limits::arriving_bytes() while it
// arrives. The two oldest are spared, so that some always get through.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "server/services/limits.h"

namespace pith {

class Arrivals {
 public:
  Arrivals(const Limits& limits, std::function<size_t()> heap_bytes);

  // Runs `receive`. If its message is refused meanwhile, calls `interrupt` from
  // another thread, which must make it return, and then returns false.
  bool Receive(const std::function<void()>& receive,
               const std::function<void()>& interrupt);

 private:
  struct Arrival {
    const std::function<void()>& interrupt;
    std::optional<size_t> heap_at_start;
    bool refused = false;
  };

  void Watch(const std::stop_token& stop);
  void RefuseExcess();

  const size_t most_growth_;
  const std::function<size_t()> heap_bytes_;

  std::mutex mutex_;
  std::condition_variable_any started_;
  std::list<Arrival> open_;  // The oldest first.
  bool awake_ = false;       // Whether the watcher is making its rounds.
  std::jthread watcher_;
};

}  // namespace pith
