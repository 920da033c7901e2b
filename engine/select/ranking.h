// What a method says of a document's sentences: all that selection needs.
#pragma once

#include <optional>
#include <vector>

#include "engine/select/coverage.h"
#include "engine/text/document.h"
#include "pith/summary.h"

namespace pith {

struct Topic {
  float weight;
  std::vector<TermId> top_terms;  // The heaviest first.
};

struct Ranking {
  static constexpr uint32_t kNoCompanion = ~0u;

  bool Bars(uint32_t sentence) const {
    return !barred.empty() && barred[sentence];
  }

  // One for each sentence: finite, and higher is better. The budget is filled
  // in this order, ties going to the earlier sentence.
  std::vector<float> scores;
  // Where a sentence is worth less beside others that say the same. The budget
  // is then filled from its candidates instead.
  std::optional<Coverage> coverage;
  // Empty, or for each sentence whether it must be left out.
  std::vector<bool> barred;
  // Empty, or for each sentence one that is taken with it if both fit, though
  // it be barred.
  std::vector<uint32_t> companions;
  // Under a query, each sentence's chance of holding an answer.
  std::vector<float> relevance;
  // Only where the task asks to explain.
  std::vector<Reason> reasons;
  std::vector<Topic> topics;
};

}  // namespace pith
