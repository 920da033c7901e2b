#include "engine/model/describe.h"

#include <algorithm>
#include <cmath>

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "engine/methods/classic/features.h"
#include "engine/methods/classic/rank.h"
#include "engine/methods/neural/pass.h"
#include "engine/query/evidence.h"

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

std::string DescribeScorer(const Scorer& scorer, const NetLayout& layout) {
  const auto& [net, lexicon] = scorer;
  const size_t size = lexicon.weights.size();
  std::vector<std::string> parts;
  if (!net.empty()) {
    parts.push_back(fmt::format("{} inputs, {} units",
                                net.inputs() - std::ranges::count(net.scale, 0),
                                net.units()));
  }
  if (size > 1) {
    parts.push_back(fmt::format("lexicon: {} of {} weights in use",
                                size - std::ranges::count(lexicon.weights, 0),
                                size));
  }
  if (parts.empty()) return "";
  return fmt::format("{} net: {}\n", layout.name, absl::StrJoin(parts, "; "));
}

std::string DescribeKind(const NeuralModel& model) {
  std::string text;
  for (size_t n = 0; n < model.parts.size(); ++n) {
    text += DescribeScorer(model.parts[n], LayoutOf(NetPart(n)));
  }
  return text;
}

}  // namespace

std::string Describe(const Parameters& parameters) {
  std::string text = std::visit(
      [](const auto& kind) { return DescribeKind(kind); }, parameters.kind);
  if (parameters.question) {
    text += DescribeScorer(parameters.question->answer, AnswerLayout());
    text += DescribeScorer(parameters.question->review, ReviewLayout());
    text += DescribeScorer(parameters.question->request, RequestLayout());
  }
  return text;
}

}  // namespace pith
