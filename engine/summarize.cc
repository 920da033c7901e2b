#include "engine/summarize.h"

#include <utility>

#include <fmt/format.h>

#include "engine/query/rank.h"
#include "engine/status.h"

namespace pith {

absl::StatusOr<Selection> Summarize(const Document& document,
                                    const Method& method, const Task& task) {
  PITH_RETURN_IF_ERROR(CheckBudget(task.budget));
  // An explanation has some sixty numbers for each sentence.
  constexpr size_t kMostExplained = 500'000;
  if (task.explain && document.sentences.size() > kMostExplained) {
    return absl::InvalidArgumentError(fmt::format(
        "explain is limited to {} sentences; leave it out, or send less text",
        kMostExplained));
  }
  if (!(task.min_relevance >= 0 && task.min_relevance <= 1)) {
    return absl::InvalidArgumentError(
        fmt::format("min_relevance cannot be {}; give a chance from 0 to 1",
                    task.min_relevance));
  }
  if (document.sentences.empty()) return Selection{};

  if (document.query.empty() && (task.min_relevance > 0 || task.rerank)) {
    return absl::InvalidArgumentError(
        fmt::format("{} needs a query with a word in it; give one",
                    task.rerank ? "rerank" : "min_relevance"));
  }

  PITH_ASSIGN_OR_RETURN(Ranking ranking,
                        document.query.empty()
                            ? method.rank(document, task)
                            : RankForQuery(document, method, task));
  if (task.stopped()) return absl::CancelledError("the summary was cancelled");
  return Select(document, std::move(ranking),
                {document, task.budget, {method.dateline, task.grouped}});
}

}  // namespace pith
