// oracle: the sentences that a greedy search finds closest to the references.
// It shows how much of a corpus any extractive method could hope to match.

#include "engine/methods/spec.h"
#include "engine/methods/table.h"
#include "engine/select/overlap.h"

namespace pith {
namespace {

Ranking RankByReferences(const Document& document, const Task& task) {
  const Overlap overlap(document);
  Ranking ranking;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const auto [terms, bigrams] = overlap.MeanHits(i);
    ranking.scores.push_back(terms + bigrams);
  }
  const std::vector<uint32_t> chosen =
      overlap.Oracle({document, task.budget}, task.stopped);
  if (!chosen.empty()) ranking.barred.assign(ranking.scores.size(), true);
  for (const uint32_t i : chosen) ranking.barred[i] = false;
  return ranking;
}

}  // namespace

Method MakeOracle(Spec& spec, const MethodContext& context) {
  if (!context.has_references) {
    spec.Refuse(absl::InvalidArgumentError(
        "method oracle reads the references, so use it in an evaluation"));
  }
  return {.rank = RankByReferences, .query_use = QueryUse::kNone};
}

}  // namespace pith
