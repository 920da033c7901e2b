#include "engine/select/select.h"

#include <algorithm>
#include <utility>

#include "engine/select/cover.h"
#include "engine/select/fill.h"

namespace pith {
namespace {

std::vector<uint32_t> Choose(const Document& document, const Ranking& ranking,
                             const RemainingBudget& budget) {
  return ranking.coverage && !ranking.coverage->candidates.empty()
             ? Cover(*ranking.coverage, budget)
             : Fill(document, ranking, budget);
}

// `chosen` are in the order taken.
std::vector<Pick> PicksOf(const Document& document,
                          std::span<const uint32_t> chosen, Dateline dateline) {
  std::vector<std::pair<uint32_t, uint32_t>> ranked;
  ranked.reserve(chosen.size());
  for (const uint32_t i : chosen) ranked.emplace_back(i, ranked.size() + 1);
  std::ranges::sort(ranked);
  std::vector<Pick> picks;
  picks.reserve(chosen.size());
  for (const auto& [i, rank] : ranked) {
    picks.push_back({.sentence = i,
                     .passage = PassageOf(document, i, dateline),
                     .rank = rank});
  }
  return picks;
}

std::string TextOf(std::span<const Pick> picks) {
  std::string text;
  for (const Pick& pick : picks) {
    if (!text.empty()) text += '\n';
    text += LineOf(pick.passage);
  }
  return text;
}

Pick CutToFit(const Document& document, uint32_t sentence,
              const RemainingBudget& budget) {
  Passage start = CutPassage(
      document, sentence, budget.dateline(),
      [&](std::string_view line) { return budget.Excess(line) == 0; });
  const bool whole =
      LineOf(start) == LineOf(PassageOf(document, sentence, budget.dateline()));
  return {.sentence = sentence,
          .passage = std::move(start),
          .rank = 1,
          .truncated = !whole};
}

}  // namespace

Selection Select(const Document& document, Ranking ranking,
                 const RemainingBudget& budget) {
  std::vector<uint32_t> chosen = Choose(document, ranking, budget);
  Selection selection{.ranking = std::move(ranking)};
  while (!chosen.empty()) {
    selection.picks = PicksOf(document, chosen, budget.dateline());
    selection.text = TextOf(selection.picks);
    // A tokenizer may count lines together as more than apart.
    int64_t excess = budget.counts_tokens() ? budget.Excess(selection.text) : 0;
    if (excess == 0) return selection;
    for (; excess > 0 && !chosen.empty(); chosen.pop_back()) {
      excess -= budget.Cost(chosen.back());
    }
  }
  selection.picks.clear();
  if (BestFirst order(document, selection.ranking); !order.empty()) {
    selection.picks.push_back(CutToFit(document, order.Pop(), budget));
  }
  selection.text = TextOf(selection.picks);
  return selection;
}

}  // namespace pith
