// Choosing some of a corpus's cases by their text alone, so that the choice is
// the same on every machine, and equal texts are never parted.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace pith {

// A case's place in the seed's shuffle. This is SplitMix64's finalizer.
constexpr uint64_t Ticket(uint64_t fingerprint, uint64_t seed) {
  uint64_t x = fingerprint + (seed + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// The ticket below which lies about `share` of them, with at least one on each
// side. Empty unless two of them differ.
inline std::optional<uint64_t> CutAt(std::vector<uint64_t> tickets,
                                     double share) {
  std::ranges::sort(tickets);
  if (tickets.empty() || tickets.front() == tickets.back()) return std::nullopt;
  const auto second = std::ranges::upper_bound(tickets, tickets.front());
  const size_t count = std::llround(share * tickets.size());
  return std::max(*second, tickets[std::min(count, tickets.size() - 1)]);
}

}  // namespace pith
