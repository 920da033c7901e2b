#include "engine/methods/neural/net.h"

#include <Eigen/Core>

#include "engine/wide.h"

namespace pith {
namespace {

constexpr size_t kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using UnalignedLanes = float __attribute__((vector_size(kLanes * sizeof(float)),
                                            aligned(sizeof(float)), may_alias));

// Works on kRows rows and sixteen units at a time, which stay in registers.
// Each lane sums in the same order at any vector width, so the result is the
// same on every processor.
template <size_t kRows>
void AddOutputsOfRows(const Net& net, const float* rows, float* logits) {
  const size_t inputs = net.inputs(), units = net.units();
  const auto at = [](const std::vector<float>& values, size_t index) {
    return reinterpret_cast<const UnalignedLanes*>(&values[index]);
  };
  Lanes outputs[kRows] = {};
  for (size_t unit = 0; unit < units; unit += 2 * kLanes) {
    Lanes hidden[2 * kRows];
#pragma GCC unroll 8
    for (size_t n = 0; n < 2 * kRows; ++n) {
      hidden[n] = at(net.hidden_bias, unit)[n % 2];
    }
    for (size_t input = 0; input < inputs; ++input) {
      const UnalignedLanes* weights =
          at(net.hidden_weights, input * units + unit);
#pragma GCC unroll 8
      for (size_t n = 0; n < 2 * kRows; ++n) {
        hidden[n] += rows[n / 2 * inputs + input] * weights[n % 2];
      }
    }
#pragma GCC unroll 8
    for (size_t n = 0; n < 2 * kRows; ++n) {
      outputs[n / 2] +=
          (hidden[n] > 0 ? hidden[n] : 0) * at(net.output_weights, unit)[n % 2];
    }
  }
  for (size_t row = 0; row < kRows; ++row) {
    const Lanes& x = outputs[row];
    logits[row] += net.output_bias + (((x[0] + x[4]) + (x[1] + x[5])) +
                                      ((x[2] + x[6]) + (x[3] + x[7])));
  }
}

}  // namespace

PITH_WIDE void Standardize(const Net& net, std::span<float> rows) {
  constexpr float kClip = 4;
  const size_t inputs = net.inputs();
  const float *mean = net.mean.data(), *scale = net.scale.data();
  for (float* row = rows.data(); row != rows.data() + rows.size();
       row += inputs) {
#pragma omp simd
    for (size_t n = 0; n < inputs; ++n) {
      const float value = (row[n] - mean[n]) * scale[n];
      const float floored = value > -kClip ? value : -kClip;
      row[n] = floored < kClip ? floored : kClip;
    }
  }
}

PITH_WIDE void AddOutputs(const Net& net, std::span<const float> rows,
                          std::span<float> logits) {
  size_t row = 0;
  for (; row + 4 <= logits.size(); row += 4) {
    AddOutputsOfRows<4>(net, &rows[row * net.inputs()], &logits[row]);
  }
  for (; row < logits.size(); ++row) {
    AddOutputsOfRows<1>(net, &rows[row * net.inputs()], &logits[row]);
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
