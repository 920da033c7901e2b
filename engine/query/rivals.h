// What the review net sees: how a sentence's first logit stands beside those of
// its neighbours and its rivals.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/net/net.h"
#include "engine/query/features.h"

namespace pith {

// So many of the answer net's units follow its features.
inline constexpr size_t kReviewedUnits = 32;

NetLayout ReviewLayout();

// A *share* is of the softmax over all the sentences.
struct Rivals {
  Rivals(const AnswerFeatures& features, std::span<const float> logits);

  void Describe(uint32_t sentence, float* row) const;

  const Matches& matches;
  std::span<const float> logits;
  float best_logit;
  std::vector<float> shares;
  float best_share;
  std::vector<float> paragraph_shares;
  float best_paragraph_share;
  std::vector<float> source_shares;
  // By source: the shares of the sentences that name it.
  std::vector<float> naming_shares;
  // By sentence: the largest share of a source that it names.
  std::vector<float> named_shares;
};

}  // namespace pith
