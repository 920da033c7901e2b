#include "engine/summarize.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/select/fill.h"
#include "engine/select/query.h"
#include "engine/select/room.h"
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
  ranking.chosen.clear();
  if (task.explain) ranking.reasons.push_back({"query", std::move(evidence)});
}

std::vector<Pick> PickSentences(const Document& document, const Method& method,
                                const Budget& budget, const Ranking& ranking) {
  const Room room(document, budget, method.dateline);
  const std::vector<uint32_t> chosen =
      ranking.chosen.empty() ? Fill(document, ranking.scores, room)
                             : ranking.chosen;
  if (chosen.empty()) {
    const uint32_t best = BestFirst(document, ranking.scores).Pop();
    const auto fits = [&](std::string_view line) {
      return MeasureLine(line).Within(room.LongestLine());
    };
    return {{.sentence = best,
             .passage = CutPassage(document, best, method.dateline, fits),
             .score = ranking.scores[best],
             .rank = 1,
             .truncated = true}};
  }
  std::vector<uint32_t> ranks(document.sentences.size());
  for (uint32_t n = 0; n < chosen.size(); ++n) ranks[chosen[n]] = n + 1;
  std::vector<Pick> picks;
  picks.reserve(chosen.size());
  for (uint32_t i = 0; i < ranks.size(); ++i) {
    if (ranks[i] == 0) continue;
    picks.push_back({.sentence = i,
                     .passage = PassageOf(document, i, method.dateline),
                     .score = ranking.scores[i],
                     .rank = ranks[i],
                     .truncated = false});
  }
  return picks;
}

}  // namespace

absl::StatusOr<Summary> Summarize(const Document& document,
                                  const Method& method, const Task& task) {
  PITH_RETURN_IF_ERROR(CheckBudget(task.budget));
  // An explanation has some fifty numbers for each sentence.
  constexpr size_t kMostExplained = 500'000;
  if (task.explain && document.sentences.size() > kMostExplained) {
    return absl::InvalidArgumentError(fmt::format(
        "explain is limited to {} sentences; leave it out, or send less text",
        kMostExplained));
  }
  Summary summary;
  if (document.sentences.empty()) return summary;

  summary.ranking = method.rank(document, task);
  if (task.stopped()) return absl::CancelledError("the summary was cancelled");
  if (!method.heeds_query) Steer(document, task, summary.ranking);

  summary.picks = PickSentences(document, method, task.budget, summary.ranking);
  for (const Pick& pick : summary.picks) {
    if (!summary.text.empty()) summary.text += '\n';
    summary.text += LineOf(pick.passage);
  }
  return summary;
}

}  // namespace pith
