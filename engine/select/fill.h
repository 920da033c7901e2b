// Taking sentences in order of score.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/select/room.h"
#include "engine/text/document.h"

namespace pith {

// A document's sentences by falling score, ties going to the earlier one, and
// without its repeats. Sorts only as far as it is read.
class BestFirst {
 public:
  BestFirst(const Document& document, std::span<const float> scores);

  bool empty() const { return heap_.empty(); }
  uint32_t Pop();

 private:
  std::vector<uint64_t> heap_;  // The score's rank above the sentence's.
};

// The best sentences that fit, as they were taken. One that does not fit is
// skipped, and later ones may still be taken.
std::vector<uint32_t> Fill(const Document& document,
                           std::span<const float> scores, Room room);

}  // namespace pith
