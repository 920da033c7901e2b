// Trains the nets of a neural model together.
#pragma once

#include <optional>

#include "engine/model/parameters.h"
#include "engine/train/train.h"
#include "engine/train/urn.h"

namespace pith {

// The urn has examples with summaries, and `ranker` weighs their queries.
// Unless `start` is null, training goes on from its weights. Gives nothing if
// it is cancelled.
std::optional<NeuralModel> TrainNeural(const Urn& urn, const NeuralModel* start,
                                       const QuestionModel& ranker,
                                       uint64_t seed, const Progress& progress);

// How many examples it draws.
size_t NeuralDraws(const Urn& urn);

}  // namespace pith
