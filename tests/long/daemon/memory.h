#pragma once

#include <string>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {

// A figure of the daemon's /proc/PID/status: "VmRSS", or its peak "VmHWM".
inline double Mebibytes(const Daemon& daemon, const std::string& figure) {
  const std::string status =
      ReadFile("/proc/" + std::to_string(daemon.process().pid()) + "/status");
  return std::stod(status.substr(status.find(figure) + figure.size() + 1)) /
         1024;
}

}  // namespace pith::testing
