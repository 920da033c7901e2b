// What is left of a budget while a summary is filled.
#pragma once

#include <cstdint>

#include "engine/select/budget.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"

namespace pith {

class Room {
 public:
  Room(const Document& document, const Budget& budget,
       Dateline dateline = Dateline::kTrim);

  // Whether the budget is a count of sentences, of whatever length.
  bool counts_sentences() const { return unit_ == Budget::kSentences; }
  // In the unit of Cost().
  int64_t left() const { return left_; }
  // Roughly how many words the rest of the summary will have.
  float ExpectedWords() const;
  // The most that a summary of one line may have.
  Length LongestLine() const;

  int64_t Cost(uint32_t sentence) const;
  bool Fits(uint32_t sentence) const { return Cost(sentence) <= left_; }
  void Take(uint32_t sentence) { left_ -= Cost(sentence); }

  // Whether the whole text fits, less its repeats.
  bool HoldsAll() const;

 private:
  const Document* document_;
  Dateline dateline_;
  Budget::Unit unit_;  // Never kRatio.
  int64_t left_;
};

}  // namespace pith
