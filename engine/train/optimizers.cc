#include "engine/train/optimizers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace pith {
namespace {

std::array<std::span<float>, 4> WeightsOf(Net& net) {
  return {net.hidden_weights, net.hidden_bias, net.output_weights,
          std::span(&net.output_bias, 1)};
}

Net Zeroed(Net net) {
  for (const std::span<float> weights : WeightsOf(net))
    std::ranges::fill(weights, 0);
  return net;
}

}  // namespace

AdamW::AdamW(const Net& shape, float weight_decay)
    : weight_decay_(weight_decay),
      gradient_(Zeroed(shape)),
      mean_(gradient_),
      square_(gradient_) {}

void AdamW::Step(float rate, Net& net) {
  constexpr float kMeanDecay = 0.9f, kSquareDecay = 0.999f, kEpsilon = 1e-8f;
  // A dead unit's weights and moments would decay into denormals, which are
  // slow.
  constexpr float kTiny = 1e-12f;
  mean_bias_ *= kMeanDecay;
  square_bias_ *= kSquareDecay;
  const float step = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
  const auto weights = WeightsOf(net), gradients = WeightsOf(gradient_),
             means = WeightsOf(mean_), squares = WeightsOf(square_);
  for (size_t part = 0; part < weights.size(); ++part) {
    const bool is_output_bias = part + 1 == weights.size();
    const float kept = is_output_bias ? 1 : 1 - rate * weight_decay_;
    for (size_t n = 0; n < weights[part].size(); ++n) {
      const float gradient = gradients[part][n] + kTiny;
      float &mean = means[part][n], &square = squares[part][n];
      mean += (1 - kMeanDecay) * (gradient - mean);
      square += (1 - kSquareDecay) * (gradient * gradient - square);
      weights[part][n] = kept * weights[part][n] -
                         step * mean / (std::sqrt(square) + kEpsilon);
      gradients[part][n] = 0;
    }
  }
}

AdaGrad::AdaGrad(size_t size, float decay, float inertia)
    : mask_(size - 1), decay_(decay), entries_(size, {.squares = inertia}) {}

void AdaGrad::Step(float rate) {
  for (Entry* entry : touched_) {
    const float gradient = entry->gradient + decay_ * entry->weight;
    const float squares = entry->squares + gradient * gradient;
    *entry = {.weight = entry->weight - rate * gradient / std::sqrt(squares),
              .squares = squares};
  }
  touched_.clear();
}

WordWeights AdaGrad::Quantized() const {
  float largest = 1e-3f;
  for (const Entry& entry : entries_)
    largest = std::max(largest, std::abs(entry.weight));
  WordWeights lexicon{.step = largest / 127};
  lexicon.weights.reserve(entries_.size());
  for (const Entry& entry : entries_)
    lexicon.weights.push_back(std::lround(entry.weight / lexicon.step));
  return lexicon;
}

}  // namespace pith
