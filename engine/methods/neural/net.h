// The forward pass, for serving and training alike.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/model/parameters.h"

namespace pith {

// `rows` holds net.inputs() values for each thing, end to end.
void Standardize(const Net& net, std::span<float> rows);

// Adds the net's output for each standardised row to that row's logit.
void AddOutputs(const Net& net, std::span<const float> rows,
                std::span<float> logits);

// The same for things whose raw inputs describe(i, row) writes. They pass
// through a small block, so that memory does not grow with their number.
void AddOutputsOf(const Net& net, auto describe, std::span<float> logits) {
  constexpr size_t kBlock = 32;
  const size_t inputs = net.inputs();
  std::vector<float> block(kBlock * inputs);
  for (size_t begin = 0; begin < logits.size(); begin += kBlock) {
    const size_t count = std::min(kBlock, logits.size() - begin);
    for (size_t n = 0; n < count; ++n) describe(begin + n, &block[n * inputs]);
    const std::span<float> rows(block.data(), count * inputs);
    Standardize(net, rows);
    AddOutputs(net, rows, logits.subspan(begin, count));
  }
}

// In place.
void Softmax(std::span<float> logits);
void Sigmoid(std::span<float> logits);

}  // namespace pith
