// What the term and bigram nets see.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/methods/neural/meaning.h"
#include "engine/methods/neural/pool.h"

namespace pith {

std::span<const std::string_view> TermInputs();
std::span<const std::string_view> BigramInputs();

struct GramFeatures {
  // `budget` is the length of the summary, in words.
  GramFeatures(const Pool& pool, const Meaning& meaning, float budget);

  // Each writes a value for each input, of a gram of the pool, and a term
  // its Meaning::Direction after them. `term_logits` are the term scorer's, for
  // the pool's terms.
  void DescribeTerm(size_t index, float* row) const;
  void DescribeBigram(size_t index, std::span<const float> term_logits,
                      float* row) const;

  const Pool& pool;
  const Meaning& meaning;
  float log_words;
  float log_budget_share;
  std::vector<float> log_posteriors;  // By sentence; only the pool's are set.
};

}  // namespace pith
