// bm25: the sentences that have the query's words, each with its titles. The
// baseline for questions.

#include "engine/methods/spec.h"
#include "engine/methods/table.h"
#include "engine/query/matches.h"

namespace pith {
namespace {

absl::StatusOr<Ranking> RankByBm25(const Document& document,
                                   const Task& /*task*/) {
  if (document.query.empty()) {
    return absl::InvalidArgumentError(
        "method bm25 needs a query with a word in it; give one");
  }
  const Matches matches(document);
  Ranking ranking;
  ranking.scores.reserve(matches.sentences.size());
  for (const SentenceMatch& match : matches.sentences) {
    ranking.scores.push_back(match.titled_bm25);
  }
  return ranking;
}

}  // namespace

Method MakeBm25(Spec& /*spec*/, const MethodContext& /*context*/) {
  return {.rank = RankByBm25, .query_use = QueryUse::kWords};
}

}  // namespace pith
