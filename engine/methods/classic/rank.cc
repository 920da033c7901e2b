#include "engine/methods/classic/rank.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "engine/methods/chain.h"
#include "engine/methods/classic/features.h"

namespace pith {

std::optional<Discriminant> DiscriminantOf(const ClassicModel& model) {
  constexpr int kSize = kClassicFeatureCount;
  using Vector = Eigen::Vector<double, kSize>;
  Eigen::Matrix<double, kSize, kSize> covariance;
  for (int row = 0; row < kSize; ++row) {
    covariance.row(row) = Vector(model.covariance[row].data());
  }
  const auto factors = covariance.llt();
  if (factors.info() != Eigen::Success) return std::nullopt;

  const Vector in(model.mean_in.data()), out(model.mean_out.data());
  const Vector weights = factors.solve(in - out);
  Discriminant discriminant{.bias = -weights.dot(in + out) / 2};
  std::ranges::copy(weights, discriminant.weights.begin());
  return discriminant;
}

Ranking Rank(const ClassicModel& model, const Document& document,
             const Task& task) {
  constexpr double kMostLogRatio = 200;  // Within what Posteriors takes.
  const auto [weights, bias] = DiscriminantOf(model).value_or(Discriminant{});
  std::vector<Reason> features = ClassicFeatures(document);

  std::vector<double> ratios(document.sentences.size());
  for (size_t i = 0; i < ratios.size(); ++i) {
    double log_ratio = bias;
    for (size_t f = 0; f < weights.size(); ++f) {
      log_ratio += weights[f] * features[f].values[i];
    }
    ratios[i] = std::exp(std::clamp(log_ratio, -kMostLogRatio, kMostLogRatio));
  }

  Ranking ranking{.scores = Posteriors(model.chain, document.sources, ratios)};
  if (task.explain) {
    ranking.reasons = std::move(features);
    ranking.reasons.push_back({"posterior", ranking.scores});
  }
  return ranking;
}

}  // namespace pith
