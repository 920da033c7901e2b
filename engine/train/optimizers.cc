#include "engine/train/optimizers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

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
    const size_t count = weights[part].size();
#pragma omp simd
    for (size_t n = 0; n < count; ++n) {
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

AdaGrad::AdaGrad(const WordWeights& start, float decay, float inertia)
    : mask_(start.weights.size() - 1), decay_(decay), step_(start.step) {
  entries_.reserve(start.weights.size());
  for (const int8_t byte : start.weights) {
    entries_.push_back(
        {.weight = byte * step_, .squares = inertia, .start = byte});
  }
}

void AdaGrad::Step(float rate, WordWeights& lexicon) {
  const float largest = 127 * step_, per_step = step_ > 0 ? 1 / step_ : 0;
  for (Entry* entry : touched_) {
    const float gradient = std::exchange(entry->gradient, 0) +
                           decay_ * (entry->weight - entry->start * step_);
    entry->squares += gradient * gradient;
    entry->weight =
        std::clamp(entry->weight - rate * gradient / std::sqrt(entry->squares),
                   -largest, largest);
    entry->touched = false;
    const float bytes = entry->weight * per_step;
    lexicon.weights[entry - entries_.data()] =
        static_cast<int8_t>(bytes + std::copysign(0.5f, bytes));
  }
  touched_.clear();
}

}  // namespace pith
