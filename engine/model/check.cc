#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "engine/methods/classic/rank.h"
#include "engine/methods/neural/gram_features.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/model/parameters.h"
#include "engine/status.h"

namespace pith {
namespace {

// Far above any trained weight, and far below where sums of them overflow.
constexpr double kLargest = 1e9;

absl::Status Require(bool holds, std::string_view field,
                     std::string_view what) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(
      fmt::format("model parameter {} must {}", field, what));
}

absl::Status CheckNumbers(const auto& numbers, size_t count,
                          std::string_view field) {
  PITH_RETURN_IF_ERROR(Require(numbers.size() == count, field,
                               fmt::format("hold {} numbers", count)));
  const auto is_sane = [](double x) { return std::abs(x) <= kLargest; };
  return Require(std::ranges::all_of(numbers, is_sane), field,
                 "be finite: not NaN, and at most 1e9 in size");
}

absl::Status Check(const ClassicModel& model) {
  constexpr double kLeast = 1e-12;
  for (const double p :
       {model.chain.start, model.chain.stay, model.chain.enter}) {
    PITH_RETURN_IF_ERROR(Require(p >= kLeast && p <= 1 - kLeast, "chain",
                                 "hold probabilities between 0 and 1"));
  }
  constexpr size_t kCount = kClassicFeatureCount;
  PITH_RETURN_IF_ERROR(CheckNumbers(model.mean_in, kCount, "mean_in"));
  PITH_RETURN_IF_ERROR(CheckNumbers(model.mean_out, kCount, "mean_out"));
  for (const ClassicModel::Vector& row : model.covariance) {
    PITH_RETURN_IF_ERROR(CheckNumbers(row, kCount, "covariance"));
  }
  const std::optional discriminant = DiscriminantOf(model);
  return Require(
      discriminant && CheckNumbers(discriminant->weights, kCount, "").ok(),
      "covariance", "be positive definite");
}

absl::Status Check(const Scorer& scorer, size_t inputs, std::string_view name) {
  constexpr size_t kMostUnits = 1024;
  const auto field = [&](auto part) {
    return fmt::format("{}.{}", name, part);
  };
  const auto& [net, lexicon] = scorer;
  const size_t units = net.units();
  PITH_RETURN_IF_ERROR(Require(
      units > 0 && units <= kMostUnits && units % 16 == 0, field("hidden_bias"),
      "hold a multiple of 16 numbers, up to 1024"));
  PITH_RETURN_IF_ERROR(CheckNumbers(net.mean, inputs, field("mean")));
  PITH_RETURN_IF_ERROR(CheckNumbers(net.scale, inputs, field("scale")));
  PITH_RETURN_IF_ERROR(CheckNumbers(net.hidden_weights, inputs * units,
                                    field("hidden_weights")));
  PITH_RETURN_IF_ERROR(
      CheckNumbers(net.hidden_bias, units, field("hidden_bias")));
  PITH_RETURN_IF_ERROR(
      CheckNumbers(net.output_weights, units, field("output_weights")));
  PITH_RETURN_IF_ERROR(
      CheckNumbers(std::array{net.output_bias}, 1, field("output_bias")));
  PITH_RETURN_IF_ERROR(
      CheckNumbers(std::array{lexicon.step}, 1, field("lexicon_step")));
  return Require(std::has_single_bit(lexicon.weights.size()), field("lexicon"),
                 "have a length that is a power of two");
}

absl::Status Check(const NeuralModel& model) {
  for (const auto& [name, field, least, most] : ConstantFields()) {
    const float value = model.constants.*field;
    if (value >= least && value <= most) continue;
    return Require(false, name, fmt::format("be from {} to {}", least, most));
  }
  PITH_RETURN_IF_ERROR(
      Check(model.sentence, SentenceInputs().size(), "sentence"));
  PITH_RETURN_IF_ERROR(Check(model.term, TermInputs().size(), "term"));
  return Check(model.bigram, BigramInputs().size(), "bigram");
}

}  // namespace

absl::Status CheckParameters(const Parameters& model) {
  return std::visit([](const auto& kind) { return Check(kind); }, model.kind);
}

}  // namespace pith
