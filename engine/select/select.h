// From any method's ranking to a summary within its budget.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/select/ranking.h"
#include "engine/select/remaining_budget.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"

namespace pith {

struct Pick {
  uint32_t sentence;  // Index into Document::sentences.
  Passage passage;
  uint32_t rank;  // From 1, in the order taken.
  bool truncated;
};

struct Selection {
  std::string text;         // The picks, one a line.
  std::vector<Pick> picks;  // In source order.
  Ranking ranking;
};

// Empty only if the ranking bars every sentence.
Selection Select(const Document& document, Ranking ranking,
                 const RemainingBudget& budget);

}  // namespace pith
