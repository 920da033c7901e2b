#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace pith {

// The standard fixes its engines but not its distributions, and a model must
// train to the same bytes with any standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  double Uniform() { return (engine_() >> 11) * 0x1p-53; }  // In [0, 1).
  size_t Below(size_t count) { return engine_() % count; }
  // Uniform around 0, with this standard deviation.
  float Spread(double deviation) {
    return (2 * Uniform() - 1) * std::sqrt(3.0) * deviation;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pith
