#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace pith::client {

// One line of progress on standard error, if that is a terminal. It appears
// only once the work proves slow, and is wiped at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Wipe(); }

  // Cheap enough to call for every item. With a total of 0 it only counts. A
  // new stage restarts the estimate of the time left.
  void Update(std::string_view stage, int64_t done, int64_t total);

  // Frees the line for other output, until a later Update.
  void Wipe();

 private:
  using Clock = std::chrono::steady_clock;

  std::string stage_;
  Clock::time_point stage_start_;
  int64_t done_at_start_ = 0;
  Clock::time_point last_drawn_ = Clock::now();
  bool visible_ = false;
};

}  // namespace pith::client
