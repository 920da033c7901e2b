// Trains the three scorers of a neural model, each on the one before.
#pragma once

#include <optional>
#include <span>

#include "engine/model/parameters.h"
#include "engine/train/train.h"

namespace pith {

// Gives nothing if it is cancelled.
std::optional<NeuralModel> TrainNeural(std::span<const Example> examples,
                                       const TrainOptions& options);

}  // namespace pith
