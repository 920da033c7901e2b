// The built-in word vectors, which `bench/run word-vectors` makes.
//
// models/word-vectors.bin holds, for n English stems and in little-endian
// order: n + 1 vectors, of which the first is zero and the rest go from the
// commonest stem to the rarest; and a hash table of 65,536 slots. A slot has
// the low 16 bits of a stem's hash and the 16-bit row of its vector, or zeros.
// The stem is in the first free slot from the one that the high bits name.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pith {

// What a model file calls them. Other vectors would need another name.
inline constexpr std::string_view kWordVectorsName = "minilm-64";

// Principal components, so the first few say the most.
inline constexpr size_t kVectorWidth = 64;
// The length of a vector.
inline constexpr float kVectorScale = 180;

// Term::vector, for the hash of an English stem: 0 if it has none.
uint16_t FindVector(uint32_t term_hash);

// kVectorWidth numbers for each row, end to end.
const int8_t* WordVectors();

// From 0 for the commonest stem to 1 for one without a vector. By Zipf's law,
// it is in proportion to the stem's inverse document frequency in general text.
inline float Rarity(uint16_t row) {
  // A float's bits are its logarithm to base 2, interpolated linearly.
  const float rank = static_cast<uint16_t>(row - 1) + 1;  // Row 0 comes last.
  return (std::bit_cast<int32_t>(rank) * 0x1p-23f - 127) / 16;
}

}  // namespace pith
