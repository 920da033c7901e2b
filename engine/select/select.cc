#include "engine/select/select.h"

#include <algorithm>
#include <utility>

#include "engine/select/cover.h"
#include "engine/select/fill.h"
#include "engine/text/characters.h"

namespace pith {
namespace {

std::vector<uint32_t> Choose(const Document& document, const Ranking& ranking,
                             const RemainingBudget& budget) {
  std::vector<uint32_t> chosen;
  if (ranking.coverage && !ranking.coverage->candidates.empty()) {
    chosen = Cover(*ranking.coverage, budget);
  }
  return chosen.empty() ? Fill(document, ranking, budget) : chosen;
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

std::string TextOf(const Document& document, std::span<const Pick> picks,
                   bool grouped) {
  std::string text;
  const Source* group = nullptr;
  for (const Pick& pick : picks) {
    if (!text.empty()) text += '\n';
    const Source& source =
        document.sources[document.sentences[pick.sentence].source];
    if (grouped && std::exchange(group, &source) != &source) {
      if (!text.empty()) text += '\n';
      const std::string title = FoldSpaces(source.title_text);
      if (!title.empty()) text += title + '\n';
    }
    text += LineOf(pick.passage);
  }
  return text;
}

Pick CutToFit(const Document& document, uint32_t sentence,
              const RemainingBudget& budget) {
  Passage start = CutPassage(
      document, sentence, budget.layout().dateline,
      [&](std::string_view line) { return budget.Excess(line) == 0; });
  const bool whole =
      LineOf(start) ==
      LineOf(PassageOf(document, sentence, budget.layout().dateline));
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
    selection.picks = PicksOf(document, chosen, budget.layout().dateline);
    selection.text = TextOf(document, selection.picks, budget.layout().grouped);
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
  selection.text = TextOf(document, selection.picks, /*grouped=*/false);
  return selection;
}

}  // namespace pith
