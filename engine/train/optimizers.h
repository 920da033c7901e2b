// From gradients to weights: AdamW for the nets, AdaGrad for the lexicons.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/net/net.h"

namespace pith {

// Loshchilov and Hutter (2019).
class AdamW {
 public:
  AdamW(const Net& shape, float weight_decay);

  // Add to this; Step() uses it up.
  Net& gradient() { return gradient_; }
  void Step(float rate, Net& net);

 private:
  float weight_decay_;
  Net gradient_, mean_, square_;
  float mean_bias_ = 1, square_bias_ = 1;  // Each decay, to the steps' power.
};

// Duchi, Hazan and Singer (2011), over the few entries that a step touches.
class AdaGrad {
 public:
  // Weights decay toward those of `start`.
  AdaGrad(const WordWeights& start, float decay, float inertia);

  void AddGradient(uint32_t hash, float gradient) {
    Entry& entry = entries_[hash & mask_];
    if (!entry.touched) touched_.push_back(&entry);
    entry.touched = true;
    entry.gradient += gradient;
  }
  // Keeps the weights as floats, and rounds them into `lexicon`.
  void Step(float rate, WordWeights& lexicon);

 private:
  struct Entry {
    float weight = 0;
    float gradient = 0;
    float squares = 0;
    int8_t start = 0;
    bool touched = false;
  };

  uint32_t mask_;
  float decay_;
  float step_;  // The weight that a byte of 1 stands for.
  std::vector<Entry> entries_;
  std::vector<Entry*> touched_;
};

}  // namespace pith
