// What the term and bigram nets see. A change here needs a new model file
// format.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/neural/pool.h"

namespace pith {

inline constexpr size_t kTermInputs = 16;
inline constexpr size_t kBigramInputs = 16;

class GramFeatures {
 public:
  // `budget` is the length of the summary, in words.
  GramFeatures(const Pool& pool, float budget);

  size_t terms() const { return pool_.terms.size(); }

  std::array<float, kTermInputs> OfTerm(size_t index) const;
  // `term_logits` are the term scorer's, for the pool's terms.
  std::array<float, kBigramInputs> OfBigram(
      size_t index, std::span<const float> term_logits) const;

  // Their entries in the lexicons.
  uint32_t TermHash(size_t index) const {
    return HashAt(pool_.terms[index].token);
  }
  uint32_t BigramHash(size_t index) const {
    const uint32_t end = pool_.bigrams[index].token;
    return (HashAt(end - 1) * 0x9E3779B1 >> 7) ^ HashAt(end);
  }

 private:
  uint32_t HashAt(uint32_t token) const {
    return document_.terms[document_.tokens[token].term].hash;
  }

  float LogMassOf(const Gram& gram) const;

  const Pool& pool_;
  const Profile& profile_;
  const Document& document_;
  float log_words_;
  float log_budget_share_;
  std::vector<float> log_posteriors_;  // By sentence; only the pool's are set.
};

}  // namespace pith
