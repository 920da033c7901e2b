// The hashes by which models find words. They depend on them: never change one.
#pragma once

#include <cstdint>
#include <string_view>

namespace pith {

// FNV-1a, then MurmurHash3's finaliser.
constexpr uint64_t FixedHash(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const uint8_t byte : text) hash = (hash ^ byte) * 0x100000001B3;
  hash = (hash ^ hash >> 33) * 0xFF51AFD7ED558CCD;
  hash = (hash ^ hash >> 33) * 0xC4CEB9FE1A85EC53;
  return hash ^ hash >> 33;
}

// Term::hash.
constexpr uint32_t TermHash(std::string_view stem) {
  return FixedHash(stem) >> 32;
}

// Of two hashes in a row.
constexpr uint32_t PairHash(uint32_t first, uint32_t second) {
  return (first * 0x9E3779B1 >> 7) ^ second;
}

}  // namespace pith
