// The default summarizer. Nets score each sentence, the chain turns the scores
// into posteriors, and two more nets say which terms and bigrams of the
// likeliest sentences a person's summary would hold, for selection to cover.
#pragma once

#include "engine/methods/method.h"
#include "engine/model/parameters.h"

namespace pith {

// Scores are posteriors. The model must have passed CheckParameters.
Ranking Rank(const NeuralModel& model, const Document& document,
             const Task& task);

}  // namespace pith
