#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "engine/methods/classic/rank.h"
#include "engine/methods/neural/pass.h"
#include "engine/model/parameters.h"
#include "engine/query/evidence.h"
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

absl::Status Check(const Scorer& scorer, const NetLayout& layout) {
  const auto field = [&](auto part) {
    return fmt::format("{}.{}", layout.name, part);
  };
  const auto& [net, lexicon] = scorer;
  const size_t units = net.units();
  const size_t features = net.empty() ? 0 : layout.features.size();
  const size_t inputs = net.inputs() > features ? layout.inputs() : features;
  PITH_RETURN_IF_ERROR(CheckNumbers(net.mean, features, field("mean")));
  PITH_RETURN_IF_ERROR(CheckNumbers(net.scale, features, field("scale")));
  PITH_RETURN_IF_ERROR(CheckNumbers(net.hidden_weights, inputs * units,
                                    field("hidden_weights")));
  // Nets feed nets, so their weights multiply.
  const auto is_small = [](float x) { return std::abs(x) <= 1000; };
  PITH_RETURN_IF_ERROR(
      Require(std::ranges::all_of(net.hidden_weights, is_small),
              field("hidden_weights"), "be at most 1000 in size"));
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
  for (size_t n = 0; n < model.parts.size(); ++n) {
    PITH_RETURN_IF_ERROR(Check(model.parts[n], LayoutOf(NetPart(n))));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckParameters(const Parameters& model) {
  if (model.question) {
    PITH_RETURN_IF_ERROR(Check(model.question->answer, AnswerLayout()));
    PITH_RETURN_IF_ERROR(Check(model.question->review, ReviewLayout()));
    PITH_RETURN_IF_ERROR(Check(model.question->request, RequestLayout()));
  }
  return std::visit([](const auto& kind) { return Check(kind); }, model.kind);
}

}  // namespace pith
