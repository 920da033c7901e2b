#include "engine/query/rerank.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/select/fill.h"
#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/passage.h"

namespace pith {
namespace {

// Among several texts, only its title may say what a sentence is about.
std::string LineWithTitle(const Document& document, uint32_t sentence) {
  const Source& source = document.sources[document.sentences[sentence].source];
  const std::string title =
      document.sources.size() > 1 ? FoldSpaces(source.title_text) : "";
  return title + (title.empty() ? "" : ": ") +
         LineOf(PassageOf(document, sentence, Dateline::kTrim));
}

}  // namespace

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
    lines.push_back(LineWithTitle(document, best.back()));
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
