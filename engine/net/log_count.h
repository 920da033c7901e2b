// The logarithm of a count, from a table where the count is small.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace pith {

inline const std::array<float, 1024> kSmallLogs = [] noexcept {
  std::array<float, 1024> logs{};
  for (size_t n = 1; n < logs.size(); ++n) {
    logs[n] = std::log(static_cast<double>(n));
  }
  return logs;
}();

// Takes log 0 as 0.
inline float Log(uint32_t count) {
  return count < kSmallLogs.size() ? kSmallLogs[count]
                                   : std::log(static_cast<float>(count));
}

}  // namespace pith
