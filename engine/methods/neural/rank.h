// The default summarizer. A net scores each sentence, the chain turns the
// scores into posteriors, two more nets say which terms and bigrams of the
// likeliest sentences a person's summary would hold, and a search covers them.
#pragma once

#include <vector>

#include "engine/methods/method.h"
#include "engine/methods/neural/gram_features.h"
#include "engine/model/parameters.h"

namespace pith {

// Scores are posteriors. The model must have passed CheckParameters.
Ranking Rank(const NeuralModel& model, const Document& document,
             const Task& task);

// Its steps, each of which training runs on the scorers that it has so far.
// `budget` is the length of the summary, in words.
std::vector<float> PosteriorsOf(const NeuralModel& model,
                                const Profile& profile, float budget);
std::vector<float> TermLogits(const Scorer& scorer,
                              const GramFeatures& features);

}  // namespace pith
