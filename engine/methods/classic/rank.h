// The HMM of Sohrab, Fattah and Ren (2008).
#pragma once

#include <optional>

#include "engine/methods/method.h"
#include "engine/model/parameters.h"

namespace pith {

// Two Gaussians with one covariance have a log-ratio that is linear in the
// features.
struct Discriminant {
  ClassicModel::Vector weights;
  double bias;
};

// Nothing, unless the covariance is positive definite.
std::optional<Discriminant> DiscriminantOf(const ClassicModel& model);

// Scores are posteriors. The model must have passed CheckParameters.
Ranking Rank(const ClassicModel& model, const Document& document,
             const Task& task);

}  // namespace pith
