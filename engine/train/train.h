// Labelled documents to a model.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/model/parameters.h"
#include "engine/text/document.h"

namespace pith {

enum class ModelKind { kNeural, kClassic };

struct Example {
  const Document* document;      // With its references.
  std::vector<uint32_t> labels;  // From LabelSentences.
  // Whether people chose the labels, which then outweigh the references.
  bool extracted = false;
  int words = 0;  // The budget of its corpus.
  // From 0. Small corpora are drawn more often than their size.
  int corpus = 0;
};

struct TrainOptions {
  ModelKind kind = ModelKind::kNeural;
  uint64_t seed = 1;
  // Told the share done, from 0 to 1. Returning false cancels the training.
  std::function<bool(double)> progress = [](double) { return true; };
};

// The same examples and options give the same model. Fails with InvalidArgument
// if there are no examples, or all their sentences are of one class.
absl::StatusOr<Parameters> Train(std::span<const Example> examples,
                                 const TrainOptions& options);

}  // namespace pith
