// Labelled examples to a model.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include <absl/status/statusor.h>

#include "engine/model/parameters.h"
#include "engine/train/example.h"

namespace pith {

enum class ModelKind { kNeural, kClassic };

// Told the share done, from 0 to 1. Returning false cancels the training.
using Progress = std::function<bool(double)>;

struct TrainOptions {
  ModelKind kind = ModelKind::kNeural;
  // A neural model whose weights training starts from, or null for random ones.
  // What the examples teach nothing of, summaries or questions, stays as it is.
  const Parameters* start = nullptr;
  uint64_t seed = 1;
  Progress progress = [](double) { return true; };
};

// The same examples and options give the same model. Fails with InvalidArgument
// if there are no examples, or all their sentences are of one class.
absl::StatusOr<Parameters> Train(std::span<const Example> examples,
                                 const TrainOptions& options);

}  // namespace pith
