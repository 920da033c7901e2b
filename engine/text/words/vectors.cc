#include "engine/text/words/vectors.h"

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
  struct Slot {
    uint16_t low_bits, row;
  };
  const std::string_view file = embedded::WordVectors();
  const Slot* slots =
      reinterpret_cast<const Slot*>(file.data() + file.size()) - (1 << 16);
  for (uint16_t at = term_hash >> 16;; ++at) {
    const auto [low_bits, row] = slots[at];
    if (row == 0 || low_bits == (term_hash & 0xFFFF)) return row;
  }
}

}  // namespace pith
