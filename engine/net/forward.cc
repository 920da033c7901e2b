#include "engine/net/forward.h"

#include <cstring>

#include <Eigen/Core>

#include "engine/wide.h"

namespace pith {

PITH_WIDE void RunRows(const Net& net, size_t count, float* inputs,
                       float* hidden, float* logits) {
  constexpr float kClip = 4;
  const size_t features = net.features(), width = net.inputs();
  const size_t units = net.units();
  const float *mean = net.mean.data(), *scale = net.scale.data();
  const float* bias = net.hidden_bias.data();
  for (size_t row = 0; row < count; ++row) {
    float* values = inputs + row * width;
#pragma omp simd
    for (size_t n = 0; n < features; ++n) {
      const float value = (values[n] - mean[n]) * scale[n];
      const float floored = value > -kClip ? value : -kClip;
      values[n] = floored < kClip ? floored : kClip;
    }
    for (size_t n = 0; n < units; n += kColumnBlock) {
      std::memcpy(hidden + row * units + n, bias + n,
                  kColumnBlock * sizeof(float));
    }
  }
  MultiplyAdd({inputs, count, width, width, 1}, net.hidden_weights.data(),
              units, hidden);
#pragma omp simd
  for (size_t n = 0; n < count * units; ++n) {
    hidden[n] = hidden[n] > 0 ? hidden[n] : 0;
  }
  for (size_t row = 0; row < count; ++row) {
    logits[row] = net.output_bias +
                  Dot(hidden + row * units, net.output_weights.data(), units);
  }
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
