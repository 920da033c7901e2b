// Counts of words, which most features are made of.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/text/document.h"

namespace pith {

inline bool IsContent(const Token& token) {
  return !(token.flags & kFunctionWord);
}

// Of a sentence's first token, this says nothing.
inline bool IsName(const Token& token) {
  return (token.flags & (kCapitalized | kFunctionWord)) == kCapitalized;
}

inline const std::array<float, 1024> kSmallLogs = [] {
  std::array<float, 1024> logs{};
  for (size_t n = 1; n < logs.size(); ++n) logs[n] = std::log(n);
  return logs;
}();

// Takes log 0 as 0.
inline float Log(uint32_t count) {
  return count < kSmallLogs.size() ? kSmallLogs[count]
                                   : std::log(static_cast<float>(count));
}

// Takes 0 / 0 as 0.
inline float Share(float part, float whole) {
  return whole > 0 ? part / whole : 0;
}

// 0 up to `low`, and 1 from `high`.
inline float Ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.0f, 1.0f);
}

}  // namespace pith
