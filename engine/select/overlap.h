// What sentences share with the references, as ROUGE-1 and ROUGE-2 count it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "engine/select/remaining_budget.h"
#include "engine/text/document.h"

namespace pith {

// A gram is a term, or two terms in a row.
class Overlap {
 public:
  static constexpr TermId kNoTerm = ~TermId{0};

  struct Hits {
    double terms = 0;
    double bigrams = 0;
  };

  explicit Overlap(const Document& document);

  // The share of the references that hold the gram.
  float Support(TermId first, TermId second = kNoTerm) const;

  // The sentence's matches, clipped as in ROUGE, as a mean over references.
  Hits MeanHits(uint32_t sentence) const;

  // The greedy oracle: keeps taking the sentence that fits and most raises the
  // mean of ROUGE-1 F and ROUGE-2 F, until none does or `stopped` says so.
  std::vector<uint32_t> Oracle(
      RemainingBudget remaining,
      const std::function<bool()>& stopped = [] { return false; }) const;

 private:
  struct Match {
    uint32_t gram;
    uint32_t count;
    bool is_bigram;
  };

  std::span<const Match> MatchesOf(uint32_t sentence) const;
  Hits HitsOf(uint32_t sentence, std::span<const uint32_t> unmatched) const;

  const Document& document_;
  absl::flat_hash_map<std::pair<TermId, TermId>, uint32_t> grams_;
  std::vector<std::vector<uint32_t>> counts_;  // By reference, then gram.
  std::vector<Match> matches_;                 // Of the sentences, end to end.
  std::vector<uint32_t> first_match_;
};

}  // namespace pith
