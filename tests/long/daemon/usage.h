// What a daemon takes of the machine.
#pragma once

#include <time.h>

#include <string>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {

// The default --max-memory, and a quarter more.
inline constexpr double kMostMebibytes = 1.25 * 1024;

// Of the number of bytes that follows `label` in `text`.
inline double MebibytesAfter(std::string_view label, const std::string& text) {
  return std::stod(text.substr(text.find(label) + label.size())) / (1 << 20);
}

// A figure of the daemon's /proc/PID/status: "VmRSS", or its peak "VmHWM".
inline double Mebibytes(const Daemon& daemon, const std::string& figure) {
  const std::string status =
      ReadFile("/proc/" + std::to_string(daemon.process().pid()) + "/status");
  return std::stod(status.substr(status.find(figure) + figure.size() + 1)) /
         1024;
}

// Unlike the resident size, it leaves out what the allocator keeps for reuse.
inline double HeapMebibytes(const Daemon& daemon) {
  return MebibytesAfter("\npith_heap_bytes ", daemon.Metrics());
}

inline double ProcessorSeconds(const Daemon& daemon) {
  clockid_t clock = 0;
  timespec used{};
  clock_getcpuclockid(daemon.process().pid(), &clock);
  clock_gettime(clock, &used);
  return used.tv_sec + 1e-9 * used.tv_nsec;
}

}  // namespace pith::testing
