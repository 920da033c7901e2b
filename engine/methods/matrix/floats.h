// Eight floats that are worked on together. Under PITH_WIDE each of these loops
// is one or two instructions.
#pragma once

#include <cstddef>

namespace pith {

inline constexpr size_t kLanes = 8;

struct alignas(kLanes * sizeof(float)) Floats {
  float& operator[](size_t lane) { return values[lane]; }
  float operator[](size_t lane) const { return values[lane]; }

  float values[kLanes] = {};
};

inline void AddScaled(Floats& sum, float scale, const Floats& addend) {
#pragma omp simd
  for (size_t i = 0; i < kLanes; ++i) sum[i] += scale * addend[i];
}

inline float Dot(const Floats& a, const Floats& b) {
  float sum = 0;
  for (size_t i = 0; i < kLanes; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace pith
