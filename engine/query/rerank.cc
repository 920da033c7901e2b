#include "engine/query/rerank.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/select/fill.h"
#include "engine/status.h"
#include "engine/text/passage.h"

namespace pith {

absl::Status Rerank(const Document& document, std::string_view query,
                    const Reranker& reranker, std::span<float> logits) {
  constexpr size_t kMostSentences = 32;
  // The log-odds that one standard deviation of its scores is worth, so that
  // their scale does not matter.
  constexpr double kDeviation = 2;

  std::vector<uint32_t> best;
  std::vector<std::string> lines;
  BestFirst order(document, {.scores = {logits.begin(), logits.end()}});
  while (!order.empty() && best.size() < kMostSentences) {
    best.push_back(order.Pop());
    lines.push_back(LineOf(PassageOf(document, best.back(), Dateline::kTrim)));
  }
  PITH_ASSIGN_OR_RETURN(const std::vector<float> scores,
                        reranker(query, lines));
  const auto is_finite = [](float score) { return std::isfinite(score); };
  if (scores.size() != best.size() || !std::ranges::all_of(scores, is_finite)) {
    return absl::InvalidArgumentError(fmt::format(
        "rerank must return one finite score for each of the {} sentences",
        best.size()));
  }

  double mean = 0, variance = 0;
  for (const double score : scores) mean += score / scores.size();
  for (const double score : scores) {
    variance += (score - mean) * (score - mean) / scores.size();
  }
  if (variance == 0) return absl::OkStatus();
  const double least = std::ranges::min(scores);
  for (size_t n = 0; n < best.size(); ++n) {
    logits[best[n]] += kDeviation * (scores[n] - least) / std::sqrt(variance);
  }
  return absl::OkStatus();
}

}  // namespace pith
