// ROUGE-N, ROUGE-S and ROUGE-SU: the units that two texts share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/rouge/terms.h"

namespace pith::rouge {

// Keeps its memory, which is linear in the texts, from one call to the next.
class NgramMatcher {
 public:
  // Makes room for the terms below `count`.
  void Reserve(size_t count);

  Tally Ngrams(TermSpan candidate, TermSpan reference, size_t n);

  // Ordered pairs with at most `gap` terms between them.
  Tally SkipBigrams(TermSpan candidate, TermSpan reference, size_t gap);
  Tally SkipBigramsAndUnigrams(TermSpan candidate, TermSpan reference,
                               size_t gap);

 private:
  static constexpr uint32_t kNowhere = ~uint32_t{0};

  // Where each term stands in a text, as linked lists.
  struct Positions {
    void Link(TermSpan text);
    void Unlink(TermSpan text);

    std::vector<uint32_t> first;  // By term.
    std::vector<uint32_t> next;   // By position.
  };

  size_t Overlap(TermSpan candidate, TermSpan reference);
  void Lengthen(TermSpan candidate_next, TermSpan reference_next);

  size_t term_count_ = 0;
  Bag bag_;
  std::vector<uint64_t> slots_;  // Open addressing, of (n-gram, next term).
  std::vector<Term> candidate_grams_;
  std::vector<Term> reference_grams_;
  Positions in_candidate_;
  Positions in_reference_;
};

}  // namespace pith::rouge
