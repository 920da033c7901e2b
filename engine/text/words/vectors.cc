#include "engine/text/words/vectors.h"

#include <algorithm>
#include <bit>

namespace pith {

namespace embedded {
std::string_view WordVectors();
}

static_assert(std::endian::native == std::endian::little);

const int8_t* WordVectors() {
  return reinterpret_cast<const int8_t*>(embedded::WordVectors().data());
}

uint16_t FindVector(uint32_t term_hash) {
  const size_t stems = (embedded::WordVectors().size() - kVectorWidth) /
                       (kVectorWidth + sizeof(uint32_t) + sizeof(uint16_t));
  const auto* hashes = reinterpret_cast<const uint32_t*>(
      WordVectors() + (stems + 1) * kVectorWidth);
  const auto* rows = reinterpret_cast<const uint16_t*>(hashes + stems);
  // Hashes are spread evenly, so one's place is known to within a few hundred.
  constexpr size_t kStride = 16;
  size_t begin = uint64_t{term_hash} * stems >> 32;
  while (begin > 0 && hashes[begin] > term_hash)
    begin -= std::min(begin, kStride);
  while (begin + kStride < stems && hashes[begin + kStride] <= term_hash)
    begin += kStride;
  const size_t end = std::min(begin + kStride, stems);
  const size_t at =
      std::lower_bound(hashes + begin, hashes + end, term_hash) - hashes;
  return at < stems && hashes[at] == term_hash ? rows[at] : 0;
}

float Rarity(uint16_t row) {
  // A float's bits are its logarithm to base 2, interpolated linearly.
  const float rank = row == 0 ? 1 << 16 : row;
  return (std::bit_cast<int32_t>(rank) * 0x1p-23f - 127) / 16;
}

}  // namespace pith
