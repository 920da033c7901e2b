// The terms that a query is about, and how much of them a span of text holds.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/text/document.h"

namespace pith {

// Bit i stands for QueryTerms::terms[i].
using TermMask = uint64_t;

void ForEachBit(TermMask mask, auto visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

// The query's terms in some tokens.
struct TermCounts {
  uint32_t operator[](int bit) const {
    return mask >> bit & 1 ? counts[bit] : 0;
  }
  void Add(int bit, uint32_t count) {
    counts[bit] = (*this)[bit] + count;
    mask |= TermMask{1} << bit;
  }
  void Clear() { mask = tokens = 0; }

  TermMask mask = 0;
  uint32_t tokens = 0;
  std::array<uint32_t, 64> counts{};  // Only those of `mask` are set.
};

// Its content words, less those with which people ask ("describe", "said"). Of
// a long query, the 64 that tell the text's sentences apart best.
struct QueryTerms {
  explicit QueryTerms(const Document& document);

  bool Has(TermId term) const { return bits[term] != kNoBit; }
  void Count(std::span<const Token> tokens, TermCounts& counts) const;

  // The share of the terms' weight that a mask has: by their inverse frequency
  // in this text, or by their rarity in general.
  float Cover(TermMask mask) const;
  float RareCover(TermMask mask) const;

  // Robertson and Zaragoza (2009), of a span and its title as one text.
  float Bm25(const TermCounts& span, const TermCounts& title,
             float mean_tokens) const;

  static constexpr uint8_t kNoBit = 64;

  std::vector<TermId> terms;    // The most telling first.
  std::vector<float> idfs;      // Counted over the sentences.
  std::vector<float> rarities;  // They add up to 1.
  float total_idf = 0;
  TermMask present = 0;       // Those that a sentence has.
  std::vector<uint8_t> bits;  // By TermId.
  // By TermId, the sentences that have it.
  std::vector<uint32_t> holders;
};

}  // namespace pith
