#include "engine/model/describe.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/methods/classic/features.h"
#include "engine/methods/classic/rank.h"

namespace pith {
namespace {

std::string DescribeKind(const ClassicModel& model) {
  std::string text = fmt::format(
      "P(in the summary): {:.3f} at the start, {:.3f} after a sentence that is "
      "in, {:.3f} after one that is out\n\n{:<12}{:>10}{:>10}{:>11}{:>10}\n",
      model.chain.start, model.chain.stay, model.chain.enter, "feature",
      "mean in", "mean out", "deviation", "log-odds");
  const auto weights = DiscriminantOf(model).value_or(Discriminant{}).weights;
  for (size_t f = 0; f < kClassicFeatureCount; ++f) {
    const double deviation = std::sqrt(model.covariance[f][f]);
    text += fmt::format("{:<12}{:>10.4f}{:>10.4f}{:>11.4f}{:>+10.3f}\n",
                        kClassicFeatureNames[f], model.mean_in[f],
                        model.mean_out[f], deviation, weights[f] * deviation);
  }
  return text + "\nlog-odds: what one deviation more of the feature adds.\n";
}

std::string DescribeKind(const NeuralModel& model) {
  std::string text;
  for (const auto& [name, scorer] : {std::pair{"sentence", &model.sentence},
                                     {"term", &model.term},
                                     {"bigram", &model.bigram}}) {
    const std::vector<int8_t>& weights = scorer->lexicon.weights;
    text += fmt::format(
        "{} net: {} inputs, {} units; lexicon: {} of {} weights in use\n", name,
        scorer->net.inputs(), scorer->net.units(),
        weights.size() - std::ranges::count(weights, 0), weights.size());
  }
  return text;
}

}  // namespace

std::string Describe(const Parameters& parameters) {
  return std::visit([](const auto& kind) { return DescribeKind(kind); },
                    parameters.kind);
}

}  // namespace pith
