// A pool's sentences, laid out for the search that chooses among them.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/methods/neural/pool.h"

namespace pith {

struct Candidate {
  static constexpr uint32_t kNone = ~0u;

  uint32_t sentence;
  float words;
  float weight;    // Of its posterior and its readability.
  float dangling;  // A further factor, unless the sentence before is taken.
  // Its distinct grams are Candidates::grams[begin, end): terms, then
  // bigrams, then its speaker.
  uint32_t begin, terms_end, end;
  uint32_t previous = kNone, next = kNone;  // Its neighbours, if in the pool.
};

struct Candidates {
  // `trust` is the power of its posterior by which a sentence is weighed.
  Candidates(const Pool& pool, const GramValues& gram_values, float trust);

  std::vector<Candidate> all;
  std::vector<uint32_t> grams;      // Indices into `values`.
  std::vector<float> values;        // Of the terms, bigrams and speakers.
  std::vector<uint8_t> is_content;  // Of the terms.
};

}  // namespace pith
