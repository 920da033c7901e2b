// Fits a Scorer by stochastic gradient descent.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/parameters.h"

namespace pith {

// One case, as one scorer sees it: its sentences, or its terms, or its bigrams.
struct Lesson {
  struct Entry {
    uint32_t row;
    uint32_t hash;
    float share;
  };

  std::vector<float> rows;     // The inputs of each, end to end.
  std::vector<Entry> entries;  // The lexicon's weights that add to each logit.
  std::vector<float> priors;   // Where each logit starts; if empty, at 0.
  std::vector<float> targets;
  int corpus = 0;
};

enum class Loss {
  kSoftmax,  // Cross-entropy with one distribution over the rows.
  kSigmoid,  // Mean binary cross-entropy.
};

struct Schedule {
  Loss loss;
  size_t inputs;
  size_t units;
  size_t lexicon_size;
  size_t draws;  // Of lessons, at most.
  size_t batch;
  float rate;
  float weight_decay;
  float lexicon_rate;
  float lexicon_decay;
  float lexicon_inertia;  // AdaGrad's first sum of squares.
};

// Standardises the lessons' rows in place. Gives nothing once `progress`, which
// is told the share done, returns false.
std::optional<Scorer> Learn(std::span<Lesson> lessons, const Schedule& schedule,
                            uint64_t seed,
                            const std::function<bool(double)>& progress);

}  // namespace pith
