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

// Standardizes `count` rows of inputs in place, and writes their units' values
// and their logits.
void RunRows(const Net& net, size_t count, float* inputs, float* hidden,
             float* logits);

// describe(i, row) writes the raw inputs of each of `count` things. Unless they
// are kept, they pass through a small block that stays in the cache.
Activations Run(const Net& net, size_t count, bool keep_inputs, auto describe) {
  constexpr size_t kBlock = 32;
  const bool keep_hidden = count <= kMostKeptRows;
  Matrix scratch(keep_hidden ? 0 : kBlock, net.units());
  Activations result{
      .inputs = Matrix(keep_inputs ? count : kBlock, net.inputs()),
      .hidden = Matrix(count, keep_hidden ? net.units() : 0),
      .logits = std::vector<float>(count)};
  if (net.empty()) return result;
  for (size_t begin = 0; begin < count; begin += kBlock) {
    const size_t size = std::min(kBlock, count - begin);
    const size_t first = keep_inputs ? begin : 0;
    for (size_t n = 0; n < size; ++n) {
      describe(begin + n, result.inputs[first + n]);
    }
    RunRows(net, size, result.inputs[first],
            keep_hidden ? result.hidden[begin] : scratch[0],
            &result.logits[begin]);
  }
  return result;
}

// In place.
void Softmax(std::span<float> logits);
void Sigmoid(std::span<float> logits);

}  // namespace pith
