// Taking sentences in order of score.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/select/ranking.h"
#include "engine/select/remaining_budget.h"
#include "engine/text/document.h"

namespace pith {

// A document's sentences by falling score, ties going to the earlier one, and
// without its repeats or the barred. Sorts only as far as it is read.
class BestFirst {
 public:
  BestFirst(const Document& document, const Ranking& ranking);

  bool empty() const { return heap_.empty(); }
  uint32_t Pop();

 private:
  std::vector<uint64_t> heap_;  // The score's rank above the sentence's.
};

// The best sentences that fit, as they were taken. One that does not fit is
// skipped, and later ones may still be taken.
std::vector<uint32_t> Fill(const Document& document, const Ranking& ranking,
                           RemainingBudget remaining);

}  // namespace pith
