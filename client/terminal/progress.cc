#include "client/terminal/progress.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "client/terminal/output.h"
#include "os/files.h"

namespace pith::client {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery(100);
constexpr int64_t kCells = 24;

void Redraw(std::string_view line) {
  std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
}

}  // namespace

void ProgressBar::Wipe() {
  if (std::exchange(visible_, false)) Redraw("");
}

void ProgressBar::Update(std::string_view stage, int64_t done, int64_t total) {
  static const bool on_terminal = os::IsTerminal(stderr);
  if (!on_terminal) return;
  const Clock::time_point now = Clock::now();
  if (stage != stage_ || stage_start_ == Clock::time_point()) {
    stage_ = stage;
    stage_start_ = now;
    done_at_start_ = done;
  }
  if (now - last_drawn_ < kRedrawEvery) return;
  last_drawn_ = now;
  visible_ = true;
  if (total <= 0) return Redraw(fmt::format("{} {}", Printable(stage), done));

  const std::string filled(
      std::clamp<int64_t>(kCells * done / total, 0, kCells), '#');
  std::string line = fmt::format("{} [{:.<{}}] {}/{}", Printable(stage), filled,
                                 kCells, done, total);
  if (done > done_at_start_ && done < total) {
    const auto each = (now - stage_start_) / (done - done_at_start_);
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(each * (total - done)).count();
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  Redraw(line);
}

}  // namespace pith::client
