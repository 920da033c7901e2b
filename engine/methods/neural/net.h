// The forward pass, for serving and training alike.
#pragma once

#include <algorithm>
#include <array>
#include <new>
#include <span>

#include "engine/methods/model.h"

namespace pith {

// `rows` holds net.inputs() values for each thing, end to end.
void Standardize(const Net& net, std::span<float> rows);

// Adds the net's output for each standardised row to that row's logit.
void AddOutputs(const Net& net, std::span<const float> rows,
                std::span<float> logits);

// The same for things that describe(i) gives the raw inputs of. They pass
// through a small block, so that memory does not grow with their number.
void AddOutputsOf(const Net& net, auto describe, std::span<float> logits) {
  constexpr size_t kBlock = 32;
  using Row = decltype(describe(0));
  constexpr size_t kInputs = std::tuple_size_v<Row>;
  std::array<float, kBlock * kInputs> block;
  for (size_t begin = 0; begin < logits.size(); begin += kBlock) {
    const size_t count = std::min(kBlock, logits.size() - begin);
    for (size_t n = 0; n < count; ++n) {
      // Built in place: a copy would have to wait for each of its stores.
      new (&block[n * kInputs]) Row(describe(begin + n));
    }
    const std::span<float> rows(block.data(), count * kInputs);
    Standardize(net, rows);
    AddOutputs(net, rows, logits.subspan(begin, count));
  }
}

// In place.
void Softmax(std::span<float> logits);
void Sigmoid(std::span<float> logits);

}  // namespace pith
