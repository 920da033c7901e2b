// ROUGE-L, ROUGE-Lsum and ROUGE-W: longest common subsequences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rouge/terms.h"

namespace pith::rouge {

// ROUGE-W counts a run of n terms as n to this power.
inline constexpr double kRunWeight = 1.2;

// The sum of the weights of the text's sentences, each taken as one run.
double WeightOfSentences(const Terms& text);

// Keeps its memory from one call to the next. The summary-level metrics take a
// bit for each pair of a candidate's term and one of a reference's sentence.
class SubsequenceMatcher {
 public:
  // Makes room for the terms below `count`.
  void Reserve(size_t count);

  Tally Lcs(TermSpan candidate, TermSpan reference);
  Tally SummaryLcs(const Terms& candidate, const Terms& reference);
  Tally WeightedLcs(const Terms& candidate, const Terms& reference);

 private:
  // One cell of ROUGE-W's table.
  struct Cell {
    double weight = 0;
    uint32_t run = 0;
  };

  template <typename Visit>
  void ForEachBlock(TermSpan reference, size_t columns, Visit visit);
  void FindStops(const Terms& candidate, TermSpan sentence);
  void FindWeightedStops(const Terms& candidate, TermSpan sentence);
  void Mark(const Terms& candidate, TermSpan sentence);

  void FillBags(const Terms& candidate, const Terms& reference);
  void EmptyBags(const Terms& candidate, const Terms& reference);
  bool Accept(Term term);

  // By term: its places in the 64 reference terms at hand.
  std::vector<uint64_t> places_;
  // By candidate term: what one block of 64 hands on to the next.
  std::vector<uint8_t> carries_;
  // By block, then by candidate term: the cells of the table of lengths where
  // the walk back stops going up, since the terms match or the length drops.
  std::vector<uint64_t> stops_;
  // A bit for each term of the reference's sentence that some walk matched.
  std::vector<uint64_t> marks_;
  std::vector<Cell> column_;
  std::vector<double> run_weights_;  // By length.
  Bag candidate_bag_;
  Bag reference_bag_;
};

}  // namespace pith::rouge
