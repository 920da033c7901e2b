#include "engine/train/classic.h"

#include <algorithm>

namespace pith {

void ClassicTrainer::Add(std::span<const Source> sources,
                         std::span<const Reason> features,
                         std::span<const uint32_t> labels) {
  for (const Source& source : sources) {
    State previous = kStart;
    for (uint32_t n = 0; n < source.sentence_count; ++n) {
      const uint32_t i = source.first_sentence + n;
      const State state = std::ranges::binary_search(labels, i) ? kIn : kOut;
      ++transitions_[previous][state];
      ++counts_[state];
      for (size_t a = 0; a < kClassicFeatureCount; ++a) {
        const double value = features[a].values[i];
        sums_[state][a] += value;
        for (size_t b = 0; b < kClassicFeatureCount; ++b) {
          products_[a][b] += value * features[b].values[i];
        }
      }
      previous = state;
    }
  }
}

ClassicModel ClassicTrainer::Fit() const {
  const auto into_summary = [&](State from) {  // With Laplace's smoothing.
    const auto [out, in] = transitions_[from];
    return (in + 1) / (in + out + 2);
  };
  ClassicModel model{.chain = {.start = into_summary(kStart),
                               .stay = into_summary(kIn),
                               .enter = into_summary(kOut)}};
  for (size_t a = 0; a < kClassicFeatureCount; ++a) {
    model.mean_in[a] = sums_[kIn][a] / counts_[kIn];
    model.mean_out[a] = sums_[kOut][a] / counts_[kOut];
  }
  // The ridge keeps the covariance invertible when a feature is constant, as
  // `title` is in a corpus without titles.
  constexpr double kRidge = 1e-6;
  for (size_t a = 0; a < kClassicFeatureCount; ++a) {
    for (size_t b = 0; b < kClassicFeatureCount; ++b) {
      const double scatter = products_[a][b] -
                             sums_[kIn][a] * sums_[kIn][b] / counts_[kIn] -
                             sums_[kOut][a] * sums_[kOut][b] / counts_[kOut];
      model.covariance[a][b] = scatter / (counts_[kIn] + counts_[kOut]);
    }
    model.covariance[a][a] += kRidge;
  }
  return model;
}

}  // namespace pith
