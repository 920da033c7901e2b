// The forward pass, for serving and training alike.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/net/matrix.h"
#include "engine/net/net.h"

namespace pith {

// Of more things than this, such as the sentences of fifty books, a net keeps
// only the logits. The nets that would read its units then go without.
inline constexpr size_t kMostKeptRows = 500'000;

// What a net made of some things: a row and a logit for each.
struct Activations {
  Matrix inputs;  // Kept only for training. Standardized.
  Matrix hidden;  // Without columns past kMostKeptRows.
  std::vector<float> logits;
};

// The inputs of a few things, which stay in the cache.
struct InputBlock {
  static constexpr size_t kRows = 32;
  // No NetLayout has more. A constant spares the kernel an index register.
  static constexpr size_t kMostInputs = 128;

  alignas(64) float rows[kRows][kMostInputs];
};

// Standardizes the first `count` rows in place, and writes their units' values
// and their logits.
void RunBlock(const Net& net, size_t count, InputBlock& block, float* hidden,
              float* logits);

// describe(i, row) writes the raw inputs of each of `count` things, in order.
Activations Run(const Net& net, size_t count, bool keep_inputs, auto describe) {
  const bool keep_hidden = count <= kMostKeptRows;
  Activations result{.hidden = Matrix(count, keep_hidden ? net.units() : 0),
                     .logits = std::vector<float>(count)};
  if (keep_inputs) result.inputs = Matrix(count, net.inputs());
  if (net.empty()) return result;
  Matrix scratch;
  if (!keep_hidden) scratch = Matrix(InputBlock::kRows, net.units());
  InputBlock block;
  for (size_t begin = 0; begin < count; begin += InputBlock::kRows) {
    const size_t size = std::min(InputBlock::kRows, count - begin);
    for (size_t n = 0; n < size; ++n) describe(begin + n, block.rows[n]);
    RunBlock(net, size, block, keep_hidden ? result.hidden[begin] : scratch[0],
             &result.logits[begin]);
    for (size_t n = 0; n < size && keep_inputs; ++n) {
      std::copy_n(block.rows[n], result.inputs.columns(),
                  result.inputs[begin + n]);
    }
  }
  return result;
}

// In place.
void Softmax(std::span<float> logits);
void Sigmoid(std::span<float> logits);

}  // namespace pith
