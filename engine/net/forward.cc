#include "engine/net/forward.h"

#include <Eigen/Core>

#include "engine/net/tiles.h"

namespace pith {
namespace {

struct BlockView {
  static constexpr size_t row_step = InputBlock::kMostInputs, column_step = 1;

  const float* values;
  size_t rows, columns;
};

void Standardize(const Net& net, float* __restrict values) {
  constexpr float kClip = 4;
  const float *mean = net.mean.data(), *scale = net.scale.data();
  const size_t features = net.features();
#pragma omp simd
  for (size_t n = 0; n < features; ++n) {
    const float value = (values[n] - mean[n]) * scale[n];
    const float floored = value > -kClip ? value : -kClip;
    values[n] = floored < kClip ? floored : kClip;
  }
}

}  // namespace

void RunBlock(const Net& net, size_t count, InputBlock& block, float* hidden,
              float* logits) {
  OnWidestLanes([&]<size_t kLanes>() {
    const size_t units = net.units();
    for (size_t row = 0; row < count; ++row) Standardize(net, block.rows[row]);
    Multiply<kLanes>(
        Product<BlockView>{.left = {block.rows[0], count, net.inputs()},
                           .right = net.hidden_weights.data(),
                           .columns = units,
                           .start = net.hidden_bias.data(),
                           .start_step = 0,
                           .least = 0,
                           .result = hidden});
    for (size_t row = 0; row < count; ++row) {
      logits[row] = net.output_bias +
                    Dot(hidden + row * units, net.output_weights.data(), units);
    }
  });
}

// Both work on a copy that Eigen has aligned: where its vector loop starts
// decides how some entries are rounded.
void Softmax(std::span<float> logits) {
  constexpr float kFloor = -60;  // Keeps clear of denormals.
  Eigen::Map<Eigen::ArrayXf> values(logits.data(), logits.size());
  const Eigen::ArrayXf weights = (values - values.maxCoeff()).max(kFloor).exp();
  values = weights / weights.sum();
}

void Sigmoid(std::span<float> logits) {
  Eigen::Map<Eigen::ArrayXf> values(logits.data(), logits.size());
  const Eigen::ArrayXf shares = values.logistic();
  values = shares;
}

}  // namespace pith
