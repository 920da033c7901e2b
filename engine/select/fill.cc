#include "engine/select/fill.h"

#include <algorithm>
#include <bit>
#include <set>

namespace pith {
namespace {

// An integer that orders as the float does.
uint64_t Ordinal(float score) {
  const auto bits = std::bit_cast<uint32_t>(score + 0.0f);  // -0 becomes +0.
  return bits >> 31 ? ~bits : bits | 1u << 31;
}

}  // namespace

BestFirst::BestFirst(const Document& document, const Ranking& ranking) {
  const std::vector<float>& scores = ranking.scores;
  heap_.reserve(scores.size());
  for (uint32_t i = 0; i < scores.size(); ++i) {
    if (document.sentences[i].flags & kRepeat || ranking.Bars(i)) continue;
    heap_.push_back(Ordinal(scores[i]) << 32 | ~i);
  }
  std::ranges::make_heap(heap_);
}

uint32_t BestFirst::Pop() {
  std::ranges::pop_heap(heap_);
  const uint32_t sentence = ~static_cast<uint32_t>(heap_.back());
  heap_.pop_back();
  return sentence;
}

std::vector<uint32_t> Fill(const Document& document, const Ranking& ranking,
                           RemainingBudget remaining) {
  int64_t least_cost = remaining.left() + 1;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    least_cost = std::min(least_cost, remaining.LeastCost(i));
  }
  std::vector<uint32_t> chosen;
  std::set<uint32_t> companions;
  for (BestFirst order(document, ranking);
       !order.empty() && remaining.left() >= least_cost;) {
    const uint32_t sentence = order.Pop();
    if (!remaining.Fits(sentence)) continue;
    remaining.Take(sentence);
    chosen.push_back(sentence);
    if (ranking.companions.empty()) continue;
    const uint32_t companion = ranking.companions[sentence];
    if (companion != Ranking::kNoCompanion && remaining.Fits(companion) &&
        companions.insert(companion).second) {
      remaining.Take(companion);
      chosen.push_back(companion);
    }
  }
  return chosen;
}

}  // namespace pith
