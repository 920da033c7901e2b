#include "engine/rouge/ngrams.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <absl/hash/hash.h>

namespace pith::rouge {
namespace {

constexpr size_t kMostTermsToPair = 256;

// Replaces terms, which are below `count`, with their bigrams.
void NumberPairs(Term count, std::vector<Term>& terms) {
  for (size_t at = 1; at < terms.size(); ++at) {
    terms[at - 1] = terms[at - 1] * count + terms[at];
  }
  terms.pop_back();
}

double CountNgrams(TermSpan text, size_t n) {
  return text.size() < n ? 0 : text.size() - n + 1;
}

// The terms that pair with the one at `position`.
TermSpan Followers(TermSpan text, size_t position, size_t gap) {
  const TermSpan rest = text.subspan(position + 1);
  return rest.first(std::min(rest.size(), gap + 1));
}

double CountSkipBigrams(TermSpan text, size_t gap) {
  const size_t reach = std::min(text.size(), gap + 1);
  const size_t past_the_end = reach * (reach + 1) / 2;
  return text.size() * reach - past_the_end;
}

TermSpan AllButLast(TermSpan text) {
  return text.empty() ? text : text.first(text.size() - 1);
}

}  // namespace

void NgramMatcher::Positions::Link(TermSpan text) {
  next.resize(text.size());
  for (uint32_t at = 0; at < text.size(); ++at) {
    next[at] = std::exchange(first[text[at]], at);
  }
}

void NgramMatcher::Positions::Unlink(TermSpan text) {
  for (const Term term : text) first[term] = kNowhere;
}

void NgramMatcher::Reserve(size_t count) {
  term_count_ = count;
  bag_.Reserve(count);
  in_candidate_.first.resize(count, kNowhere);
  in_reference_.first.resize(count, kNowhere);
}

size_t NgramMatcher::Overlap(TermSpan candidate, TermSpan reference) {
  bag_.Add(candidate);
  const size_t hits = bag_.TakeEach(reference);
  bag_.Remove(candidate);
  return hits;
}

// Turns both texts' n-grams into (n+1)-grams, each named by its slot in a table
// of the candidate's. One that only the reference has gets an empty slot.
void NgramMatcher::Lengthen(TermSpan candidate_next, TermSpan reference_next) {
  constexpr uint64_t kEmpty = ~uint64_t{0};
  slots_.assign(std::bit_ceil(4 * candidate_next.size()), kEmpty);
  bag_.Reserve(slots_.size());
  const auto key_of = [](uint64_t gram, Term next) {
    return gram << 32 | next;
  };
  const auto find = [&, mask = slots_.size() - 1](uint64_t key) {
    size_t slot = absl::Hash<uint64_t>()(key) & mask;
    while (slots_[slot] != key && slots_[slot] != kEmpty) {
      slot = (slot + 1) & mask;
    }
    return slot;
  };

  candidate_grams_.pop_back();
  for (size_t at = 0; at < candidate_next.size(); ++at) {
    const uint64_t key = key_of(candidate_grams_[at], candidate_next[at]);
    candidate_grams_[at] = find(key);
    slots_[candidate_grams_[at]] = key;
  }
  reference_grams_.pop_back();
  for (size_t at = 0; at < reference_next.size(); ++at) {
    reference_grams_[at] =
        find(key_of(reference_grams_[at], reference_next[at]));
  }
}

Tally NgramMatcher::Ngrams(TermSpan candidate, TermSpan reference, size_t n) {
  Tally tally{.reference = CountNgrams(reference, n),
              .candidate = CountNgrams(candidate, n)};
  if (tally.reference == 0 || tally.candidate == 0) return tally;
  if (n == 1) {
    tally.hits = Overlap(candidate, reference);
    return tally;
  }
  candidate_grams_.assign(candidate.begin(), candidate.end());
  reference_grams_.assign(reference.begin(), reference.end());
  size_t length = 1;
  // A summary has so few terms that each pair of them can have a number.
  if (term_count_ <= kMostTermsToPair) {
    bag_.Reserve(term_count_ * term_count_);
    NumberPairs(term_count_, candidate_grams_);
    NumberPairs(term_count_, reference_grams_);
    ++length;
  }
  for (; length < n; ++length) {
    Lengthen(candidate.subspan(length), reference.subspan(length));
  }
  tally.hits = Overlap(candidate_grams_, reference_grams_);
  return tally;
}

// Takes one first term at a time, so that no table of all pairs is needed.
Tally NgramMatcher::SkipBigrams(TermSpan candidate, TermSpan reference,
                                size_t gap) {
  const auto for_each_place = [gap](TermSpan text, const Positions& positions,
                                    Term term, auto visit) {
    for (uint32_t at = positions.first[term]; at != kNowhere;
         at = positions.next[at]) {
      visit(Followers(text, at, gap));
    }
  };
  in_candidate_.Link(candidate);
  in_reference_.Link(reference);
  size_t hits = 0;
  for (const Term term : candidate) {
    if (in_reference_.first[term] == kNowhere) continue;
    for_each_place(candidate, in_candidate_, term,
                   [&](TermSpan seconds) { bag_.Add(seconds); });
    for_each_place(reference, in_reference_, term,
                   [&](TermSpan seconds) { hits += bag_.TakeEach(seconds); });
    for_each_place(candidate, in_candidate_, term,
                   [&](TermSpan seconds) { bag_.Remove(seconds); });
    in_reference_.first[term] = kNowhere;
  }
  in_candidate_.Unlink(candidate);
  in_reference_.Unlink(reference);
  return {.hits = static_cast<double>(hits),
          .reference = CountSkipBigrams(reference, gap),
          .candidate = CountSkipBigrams(candidate, gap)};
}

Tally NgramMatcher::SkipBigramsAndUnigrams(TermSpan candidate,
                                           TermSpan reference, size_t gap) {
  // ROUGE-1.5.5 leaves out each text's last unigram.
  return SkipBigrams(candidate, reference, gap) +
         Ngrams(AllButLast(candidate), AllButLast(reference), 1);
}

}  // namespace pith::rouge
