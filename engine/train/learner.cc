#include "engine/train/learner.h"

#include <cmath>

namespace pith {
namespace {

// A new net is measured at this scale, at which nothing is clipped.
constexpr float kRawScale = 0x1p-10f;

}  // namespace

Scorer NewScorer(const NetLayout& layout, const ScorerPlan& plan,
                 Random& random) {
  constexpr float kLexiconStep = 1.0f / 32;
  const size_t features = plan.units == 0 ? 0 : layout.features.size();
  Net net{.mean = std::vector<float>(features),
          .scale = std::vector<float>(features, kRawScale),
          .hidden_weights = std::vector<float>(layout.inputs() * plan.units),
          .hidden_bias = std::vector<float>(plan.units),
          .output_weights = std::vector<float>(plan.units)};
  for (float& weight : net.hidden_weights) {
    weight = random.Spread(1 / std::sqrt(layout.inputs()));
  }
  for (float& weight : net.output_weights) weight = random.Spread(0.1);
  return {std::move(net),
          {std::vector<int8_t>(plan.lexicon_size), kLexiconStep}};
}

void MeasureFeatures(const std::function<const Matrix&()>& sample,
                     Random& random, Net& net) {
  constexpr int kDraws = 300, kRowsPerDraw = 32;
  const size_t features = net.features();
  if (features == 0) return;
  std::vector<double> sums(features), squares(features);
  double count = 1e-9;
  for (int draw = 0; draw < kDraws; ++draw) {
    const Matrix& inputs = sample();
    for (int n = 0; n < kRowsPerDraw && inputs.rows() > 0; ++n, ++count) {
      const float* row = inputs[random.Below(inputs.rows())];
      for (size_t f = 0; f < features; ++f) {
        const double value = row[f] / kRawScale;
        sums[f] += value;
        squares[f] += value * value;
      }
    }
  }
  for (size_t f = 0; f < features; ++f) {
    const double mean = sums[f] / count;
    const double variance = squares[f] / count - mean * mean;
    net.mean[f] = mean;
    net.scale[f] = variance > 1e-8 ? 1 / std::sqrt(variance) : 0;
  }
}

Learner::Learner(Scorer& scorer, const ScorerPlan& plan)
    : scorer_(scorer),
      plan_(plan),
      step_(scorer.lexicon.step),
      net_(scorer.net, plan.weight_decay),
      lexicon_(scorer.lexicon, plan.lexicon_decay, plan.lexicon_inertia) {}

void Learner::Step(size_t draw, size_t draws, bool is_new) {
  constexpr size_t kBatch = 8;
  const float left = 1 - static_cast<float>(draw) / draws;
  lexicon_.Step(plan_.lexicon_rate * left, scorer_.lexicon);
  if ((draw + 1) % kBatch != 0) return;
  // Weights that are good already move half as fast.
  net_.Step(plan_.rate * (is_new ? left : left / 2), scorer_.net);
}

}  // namespace pith
