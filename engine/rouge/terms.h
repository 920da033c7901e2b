// A text as the metrics see it, and what they count in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pith::rouge {

// A word or its stem, as a small number.
using Term = uint32_t;
using TermSpan = std::span<const Term>;

struct Terms {
  // Calls `visit(first, sentence)`, where `first` is an index into `lines`.
  template <typename Visit>
  void ForEachSentence(Visit visit) const {
    size_t first = 0;
    for (const size_t end : line_ends) {
      visit(first, TermSpan(lines).subspan(first, end - first));
      first = end;
    }
  }

  std::vector<Term> flat;
  // The sentences, end to end. These equal `flat` except under a byte limit,
  // which ROUGE-1.5.5 applies to the two differently.
  std::vector<Term> lines;
  std::vector<uint32_t> line_ends;  // No sentence is empty.
};

// What one metric finds between a candidate and one reference.
struct Tally {
  friend Tally operator+(const Tally& a, const Tally& b) {
    return {a.hits + b.hits, a.reference + b.reference,
            a.candidate + b.candidate};
  }

  double hits = 0;
  double reference = 0;  // The denominator of recall.
  double candidate = 0;  // The denominator of precision.
};

// A multiset of terms. It is emptied by the terms that filled it, so its cost
// does not depend on the size of the vocabulary.
class Bag {
 public:
  // Makes room for the terms below `count`.
  void Reserve(size_t count) {
    if (counts_.size() < count) counts_.resize(count);
  }

  void Add(TermSpan terms) {
    for (const Term term : terms) ++counts_[term];
  }

  // Takes one, if any is left.
  bool Take(Term term) {
    const bool left = counts_[term] != 0;
    counts_[term] -= uint32_t{left};
    return left;
  }

  size_t TakeEach(TermSpan terms) {
    size_t taken = 0;
    for (const Term term : terms) taken += size_t{Take(term)};
    return taken;
  }

  void Remove(TermSpan terms) {
    for (const Term term : terms) counts_[term] = 0;
  }

 private:
  std::vector<uint32_t> counts_;
};

}  // namespace pith::rouge
