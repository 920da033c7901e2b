// Ratios that are defined for any input.
#pragma once

#include <algorithm>

namespace pith {

// Takes 0 / 0 as 0.
inline float Share(float part, float whole) {
  return whole > 0 ? part / whole : 0;
}

// 0 up to `low`, and 1 from `high`.
inline float Ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.0f, 1.0f);
}

}  // namespace pith
