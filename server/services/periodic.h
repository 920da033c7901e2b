#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace pith {

// A thread that calls `work` after each `pause`, until it is destroyed.
inline std::jthread Periodically(std::chrono::milliseconds pause,
                                 std::function<void()> work) {
  return std::jthread(
      [pause, work = std::move(work)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        const auto stopped = [&] { return stop.stop_requested(); };
        while (!timer.wait_for(lock, stop, pause, stopped)) work();
      });
}

}  // namespace pith
