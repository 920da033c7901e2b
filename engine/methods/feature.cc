// feature and feature-sum: the rivals of the HMM in Sohrab, Fattah and Ren
// (2008), which rank by one of its features, or by all six with equal weight.

#include "engine/methods/classic/features.h"
#include "engine/methods/order.h"
#include "engine/methods/spec.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

PositionScope ReadScope(Spec& spec) {
  constexpr std::string_view kScopes[] = {"document", "paragraph"};
  return static_cast<PositionScope>(spec.Choice("scope", 0, kScopes));
}

// Each feature counts as a share of its largest value.
std::vector<float> Sum(const std::vector<Reason>& features) {
  std::vector<float> sum(features.front().values.size());
  for (const Reason& feature : features) {
    std::vector<float> shares = feature.values;
    ScaleToOne(shares);
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += shares[i];
  }
  return sum;
}

Method RankFeaturesBy(PositionScope scope, auto score) {
  return {.rank = [=](const Document& document, const Task& task) {
    std::vector<Reason> features = ClassicFeatures(document, scope);
    Ranking ranking{.scores = score(features)};
    if (task.explain) ranking.reasons = std::move(features);
    return ranking;
  }};
}

}  // namespace

Method MakeFeature(Spec& spec, const MethodContext& /*context*/) {
  constexpr size_t kNone = kClassicFeatureCount;
  const size_t feature = spec.Choice("name", kNone, kClassicFeatureNames);
  if (feature == kNone) {
    spec.Refuse(absl::InvalidArgumentError(
        "method feature needs a name, as in feature:name=title"));
  }
  return RankFeaturesBy(ReadScope(spec), [=](const std::vector<Reason>& all) {
    return all[feature].values;
  });
}

Method MakeFeatureSum(Spec& spec, const MethodContext& /*context*/) {
  return RankFeaturesBy(ReadScope(spec), Sum);
}

}  // namespace pith
