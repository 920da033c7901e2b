// The few sentences that a summary is chosen from, and their terms and bigrams.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/neural/profile.h"

namespace pith {

// A term or a bigram of the pool.
struct Gram {
  // Its first use in the likeliest sentence that has it. Of a bigram, the end.
  uint32_t token;
  uint32_t sentence;
  float mass;  // The sum of the posteriors over all its uses in the document.
};

// For each of a pool's grams, the chance that a person's summary holds it.
struct GramValues {
  std::vector<float> terms;
  std::vector<float> bigrams;
};

struct Pool {
  // `sentences` come by falling posterior.
  Pool(const Profile& profile, std::span<const float> posteriors,
       std::vector<uint32_t> sentences);

  // Indices into `terms` and `bigrams`, of the term that is at a token of the
  // pool and of the bigram that ends there.
  uint32_t TermAt(uint32_t token) const {
    return term_indices[profile.document.tokens[token].term];
  }
  uint32_t BigramAt(uint32_t token) const {
    return bigram_indices[profile.bigrams[token]];
  }

  const Profile& profile;
  std::span<const float> posteriors;
  std::vector<uint32_t> sentences;
  size_t tokens = 0;  // Of those sentences.
  std::vector<Gram> terms;
  std::vector<Gram> bigrams;
  std::vector<uint32_t> term_indices;    // By TermId.
  std::vector<uint32_t> bigram_indices;  // By BigramId.
};

}  // namespace pith
