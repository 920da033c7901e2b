#include "engine/train/targets.h"

#include <numeric>
#include <span>

namespace pith {
namespace {

// Scales the values to add up to `total`, unless all are 0.
void Normalize(std::span<float> values, float total) {
  const float sum = std::accumulate(values.begin(), values.end(), 0.0f);
  if (sum == 0) return;
  for (float& value : values) value *= total / sum;
}

}  // namespace

std::vector<float> SentenceTargets(const Example& example,
                                   const Document& document,
                                   const Overlap& overlap) {
  const float labelled_share = example.kind == Example::kExtract ? 0.8f : 0.3f;
  std::vector<float> targets(document.sentences.size());
  for (uint32_t i = 0; i < targets.size(); ++i) {
    const auto [terms, bigrams] = overlap.MeanHits(i);
    const float density =
        (terms + 2 * bigrams) / (document.sentences[i].token_count + 8);
    targets[i] = density * density * density * density;
  }
  Normalize(targets, 1 - labelled_share);
  for (const uint32_t i : example.labels) {
    targets[i] += labelled_share / example.labels.size();
  }
  Normalize(targets, 1);
  return targets;
}

}  // namespace pith
