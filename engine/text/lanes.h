// Sixteen bytes tested at once, with the vector instructions that every x86-64
// and Arm processor has.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace pith {

static_assert(std::endian::native == std::endian::little);

using Lanes = uint8_t __attribute__((vector_size(16)));
using LaneTests = int8_t __attribute__((vector_size(16)));  // Each 0 or -1.

// The bytes from `at` on, with zeros past the end of the text.
inline Lanes LoadLanes(std::string_view text, size_t at) {
  if (at + sizeof(Lanes) <= text.size()) [[likely]] {
    Lanes lanes;
    std::memcpy(&lanes, text.data() + at, sizeof lanes);
    return lanes;
  }
  Lanes lanes = {};
  std::memcpy(&lanes, text.data() + at, text.size() - at);
  return lanes;
}

inline LaneTests Within(Lanes lanes, uint8_t first, uint8_t last) {
  return lanes - first <= static_cast<uint8_t>(last - first);
}

// Bit i is set where test i holds.
inline uint64_t Bits(LaneTests tests) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(tests));
#else
  const auto both = std::bit_cast<unsigned __int128>(tests);
  const auto gather = [](uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  return gather(both) | gather(both >> 64) << 8;
#endif
}

// The first byte from `at` on that passes the test, or the size of the text.
// A zero byte must fail the test.
template <typename Test>
size_t FindByte(std::string_view text, size_t at, Test test) {
  for (; at < text.size(); at += sizeof(Lanes)) {
    if (const uint64_t found = Bits(test(LoadLanes(text, at)))) {
      return at + std::countr_zero(found);
    }
  }
  return text.size();
}

}  // namespace pith
