// lead: the first sentences, as they stand. The baseline for every other
// method.

#include "engine/methods/spec.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

Ranking RankByPosition(const Document& document, const Task& /*task*/) {
  Ranking ranking;
  const size_t count = document.sentences.size();
  ranking.scores.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    ranking.scores.push_back(static_cast<float>(count - i) / count);
  }
  return ranking;
}

}  // namespace

Method MakeLead(Spec& /*spec*/, const MethodContext& /*context*/) {
  // A baseline that a query could move would be no baseline.
  return {.rank = RankByPosition,
          .query_use = QueryUse::kNone,
          .dateline = Dateline::kKeep};
}

}  // namespace pith
