#include "engine/rouge/options.h"

#include <utility>

#include <fmt/core.h>

#include "engine/quote.h"

namespace pith::rouge {

absl::StatusOr<Metric> ParseMetric(std::string_view name, Mode mode) {
  const std::pair<std::string_view, Metric> named[] = {
      {"rouge-l",
       {mode == Mode::kRougeScore ? Metric::kLcs : Metric::kSummaryLcs}},
      {"rouge-lsum", {Metric::kSummaryLcs}},
      {"rouge-w", {Metric::kWeightedLcs}},
      {"rouge-s4", {Metric::kSkipBigrams, 4}},
      {"rouge-su4", {Metric::kSkipBigramsAndUnigrams, 4}},
      {"rouge-s", {Metric::kSkipBigrams, Metric::kAnyGap}},
      {"rouge-su", {Metric::kSkipBigramsAndUnigrams, Metric::kAnyGap}}};
  for (const auto& [known, metric] : named) {
    if (name == known) return metric;
  }
  if (name.size() == 7 && name >= "rouge-1" && name <= "rouge-9") {
    return Metric{Metric::kNgrams, static_cast<size_t>(name.back() - '0')};
  }
  return absl::InvalidArgumentError(fmt::format(
      "unknown metric {}; choose from rouge-1 to rouge-9, rouge-l, rouge-lsum, "
      "rouge-w, rouge-s4, rouge-su4, rouge-s, rouge-su and, in evaluations, "
      "sentence-recall and answers-kept",
      Quote(name)));
}

}  // namespace pith::rouge
