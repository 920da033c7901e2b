// Choosing some of a corpus's cases by their text alone, so that the choice is
// the same on every machine, and equal texts are never parted.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace pith {

// Sorting cases by this shuffles them, in another way for each seed. It is
// SplitMix64's finalizer.
constexpr uint64_t ShuffleKey(uint64_t fingerprint, uint64_t seed) {
  uint64_t x = fingerprint + (seed + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// The key below which lies about `share` of them, with at least one on each
// side. Empty unless two of them differ.
inline std::optional<uint64_t> Quantile(std::vector<uint64_t> keys,
                                        double share) {
  std::ranges::sort(keys);
  if (keys.empty() || keys.front() == keys.back()) return std::nullopt;
  const auto second = std::ranges::upper_bound(keys, keys.front());
  const size_t count = std::llround(share * keys.size());
  return std::max(*second, keys[std::min(count, keys.size() - 1)]);
}

}  // namespace pith
