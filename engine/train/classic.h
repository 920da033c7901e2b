// Fits the HMM of Sohrab, Fattah and Ren (2008) to labelled sentences.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/method.h"
#include "engine/model/parameters.h"

namespace pith {

// With the states observed, the most likely model follows from sums.
class ClassicTrainer {
 public:
  // `labels` are the sentences in the summary, in order.
  void Add(std::span<const Source> sources, std::span<const Reason> features,
           std::span<const uint32_t> labels);

  // Both states must have been seen.
  ClassicModel Fit() const;

 private:
  using Vector = ClassicModel::Vector;
  enum State { kOut, kIn, kStart };

  std::array<std::array<double, 2>, 3> transitions_{};  // From, to.
  std::array<double, 2> counts_{};
  std::array<Vector, 2> sums_{};
  std::array<Vector, kClassicFeatureCount> products_{};
};

}  // namespace pith
