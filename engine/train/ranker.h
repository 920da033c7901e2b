// Trains the question ranker.
#pragma once

#include <optional>

#include "engine/model/parameters.h"
#include "engine/train/train.h"
#include "engine/train/urn.h"

namespace pith {

// The urn has examples with queries: questions with their answers, and requests
// with their summaries. Unless `start` is null, training goes on from its
// weights. Gives nothing if it is cancelled.
std::optional<QuestionModel> TrainRanker(const Urn& urn,
                                         const QuestionModel* start,
                                         uint64_t seed,
                                         const Progress& progress);

// How many examples it draws.
size_t RankerDraws(const Urn& urn);

}  // namespace pith
