#include "engine/train/gradient.h"

#include <algorithm>

#include <Eigen/Core>

namespace pith {

void AddGradient(const Net& net, std::span<const float> rows,
                 std::span<const float> slopes, Net& gradient) {
  using Eigen::Index, Eigen::MatrixXf, Eigen::VectorXf;
  // Few enough that Eigen never cuts a sum to suit the processor's caches.
  constexpr Index kBlock = 128;
  const Index inputs = net.inputs(), units = net.units(), count = slopes.size();
  // Each is copied into aligned storage, on which Eigen's order of sums
  // depends.
  const MatrixXf weights =
      MatrixXf::Map(net.hidden_weights.data(), units, inputs);
  const VectorXf bias = VectorXf::Map(net.hidden_bias.data(), units);
  const VectorXf output = VectorXf::Map(net.output_weights.data(), units);

  for (Index begin = 0; begin < count; begin += kBlock) {
    const Index size = std::min(kBlock, count - begin);
    const MatrixXf x = MatrixXf::Map(&rows[begin * inputs], inputs, size);
    const VectorXf slope = VectorXf::Map(&slopes[begin], size);
    MatrixXf hidden = weights * x;
    hidden = (hidden.colwise() + bias).cwiseMax(0);
    gradient.output_bias += slope.sum();
    VectorXf::Map(gradient.output_weights.data(), units) +=
        (hidden * slope).eval();

    for (Index row = 0; row < size; ++row) {
      float* column = hidden.col(row).data();
#pragma omp simd
      for (Index unit = 0; unit < units; ++unit) {
        const float passed = slope[row] * output[unit];
        column[unit] = column[unit] > 0 ? passed : 0;
      }
    }
    VectorXf::Map(gradient.hidden_bias.data(), units) +=
        hidden.rowwise().sum().eval();
    MatrixXf::Map(gradient.hidden_weights.data(), units, inputs) +=
        (hidden * x.transpose()).eval();
  }
}

}  // namespace pith
