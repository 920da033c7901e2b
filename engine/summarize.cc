#include "engine/summarize.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/select/query.h"
#include "engine/status.h"

namespace pith {
namespace {

// Adds the query's evidence to the scores, once they are scaled to [0, 1].
void Steer(const Document& document, const Task& task, Ranking& ranking) {
  // The log-odds that a method's whole range of scores is taken to be worth.
  constexpr float kRangeOfScores = 2.5f;
  std::vector<float> evidence = QueryEvidence(document);
  if (evidence.empty()) return;
  const auto [least, most] = std::ranges::minmax(ranking.scores);
  for (size_t i = 0; i < evidence.size(); ++i) {
    float& score = ranking.scores[i];
    score = most > least ? (score - least) / (most - least) : 0;
    score += evidence[i] / kRangeOfScores;
  }
  if (task.explain) ranking.reasons.push_back({"query", std::move(evidence)});
}

}  // namespace

absl::StatusOr<Selection> Summarize(const Document& document,
                                    const Method& method, const Task& task) {
  PITH_RETURN_IF_ERROR(CheckBudget(task.budget));
  // An explanation has some fifty numbers for each sentence.
  constexpr size_t kMostExplained = 500'000;
  if (task.explain && document.sentences.size() > kMostExplained) {
    return absl::InvalidArgumentError(fmt::format(
        "explain is limited to {} sentences; leave it out, or send less text",
        kMostExplained));
  }
  if (document.sentences.empty()) return Selection{};

  PITH_ASSIGN_OR_RETURN(Ranking ranking, method.rank(document, task));
  if (task.stopped()) return absl::CancelledError("the summary was cancelled");
  if (!method.heeds_query) Steer(document, task, ranking);
  return Select(document, std::move(ranking),
                {document, task.budget, method.dateline});
}

}  // namespace pith
