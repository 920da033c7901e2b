#include "engine/train/gradient.h"

#include <utility>

#include "engine/wide.h"

namespace pith {
namespace {

// Takes the slopes from after the ReLU to before it.
PITH_WIDE void PassThroughUnits(const Net& net, const Matrix& hidden,
                                std::span<const float> logit_slopes,
                                Matrix& slopes, Net& gradient) {
  const size_t units = net.units();
  for (size_t row = 0; row < hidden.rows(); ++row) {
    const float* __restrict values = hidden[row];
    float* __restrict own = slopes[row];
    if (!logit_slopes.empty()) {
      gradient.output_bias += logit_slopes[row];
      AddScaled(values, logit_slopes[row], units,
                gradient.output_weights.data());
      AddScaled(net.output_weights.data(), logit_slopes[row], units, own);
    }
#pragma omp simd
    for (size_t n = 0; n < units; ++n) own[n] = values[n] > 0 ? own[n] : 0;
    AddScaled(own, 1, units, gradient.hidden_bias.data());
  }
}

}  // namespace

Matrix AddGradient(const Net& net, const Activations& activations,
                   std::span<const float> logit_slopes, Matrix hidden_slopes,
                   bool for_links, Net& gradient) {
  const size_t rows = activations.hidden.rows(), units = net.units();
  const size_t inputs = net.inputs();
  if (net.empty()) return {};
  Matrix slopes = hidden_slopes.rows() > 0 ? std::move(hidden_slopes)
                                           : Matrix::Zeros(rows, units);
  PassThroughUnits(net, activations.hidden, logit_slopes, slopes, gradient);
  MultiplyAdd({activations.inputs[0], inputs, rows, 1, inputs}, slopes[0],
              units, gradient.hidden_weights.data());

  const size_t links = for_links ? inputs - net.features() : 0;
  Matrix transposed(units, links);
  for (size_t link = 0; link < links; ++link) {
    const float* weights = &net.hidden_weights[(net.features() + link) * units];
    for (size_t n = 0; n < units; ++n) transposed[n][link] = weights[n];
  }
  Matrix link_slopes = Matrix::Zeros(rows, links);
  MultiplyAdd({slopes[0], rows, units, units, 1}, transposed[0], links,
              link_slopes[0]);
  return link_slopes;
}

}  // namespace pith
