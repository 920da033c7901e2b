// The table of LCS lengths has a row for each reference term and a column for
// each candidate term. Rows are taken in blocks of 64, a bit each.
#include "engine/rouge/subsequences.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace pith::rouge {
namespace {

constexpr size_t kBlock = 64;
constexpr uint64_t kAllRows = ~uint64_t{0};

size_t CountBlocks(TermSpan terms) {
  return (terms.size() + kBlock - 1) / kBlock;
}

// The next column, after Crochemore et al. (2001). A bit is set where the
// length is the same as in the row above.
uint64_t Advance(uint64_t level, uint64_t places, uint8_t& carry) {
  const uint64_t matched = level & places;
  const uint64_t sum = level + matched + carry;
  // The carry out of the top bit, given that `matched` lies within `level`.
  carry = (matched | (level & ~sum)) >> (kBlock - 1);
  return sum | (level & ~places);
}

}  // namespace

double WeightOfSentences(const Terms& text) {
  double weight = 0;
  text.ForEachSentence([&](size_t, TermSpan sentence) {
    weight += std::pow(sentence.size(), kRunWeight);
  });
  return weight;
}

void SubsequenceMatcher::Reserve(size_t count) {
  places_.resize(count);
  candidate_bag_.Reserve(count);
  reference_bag_.Reserve(count);
}

// Calls `visit(block, places, carries)` for each block, from the top.
template <typename Visit>
void SubsequenceMatcher::ForEachBlock(TermSpan reference, size_t columns,
                                      Visit visit) {
  carries_.assign(columns, 0);
  for (size_t block = 0; block < CountBlocks(reference); ++block) {
    const TermSpan rest = reference.subspan(block * kBlock);
    const TermSpan rows = rest.first(std::min(rest.size(), kBlock));
    for (size_t row = 0; row < rows.size(); ++row) {
      places_[rows[row]] |= uint64_t{1} << row;
    }
    visit(block, places_.data(), carries_.data());
    for (const Term term : rows) places_[term] = 0;
  }
}

Tally SubsequenceMatcher::Lcs(TermSpan candidate, TermSpan reference) {
  size_t length = 0;
  const auto sweep = [&](size_t, const uint64_t* places, uint8_t* carry) {
    uint64_t level = kAllRows;
    for (const Term term : candidate) {
      level = Advance(level, places[term], *carry++);
    }
    length += std::popcount(~level);
  };
  ForEachBlock(reference, candidate.size(), sweep);
  return {.hits = static_cast<double>(length),
          .reference = static_cast<double>(reference.size()),
          .candidate = static_cast<double>(candidate.size())};
}

void SubsequenceMatcher::FindStops(const Terms& candidate, TermSpan sentence) {
  const size_t columns = candidate.lines.size();
  stops_.resize(CountBlocks(sentence) * columns);
  const auto sweep = [&](size_t block, const uint64_t* places, uint8_t* carry) {
    uint64_t* stop = stops_.data() + block * columns;
    candidate.ForEachSentence([&](size_t, TermSpan terms) {
      uint64_t level = kAllRows;
      for (const Term term : terms) {
        const uint64_t matches = places[term];
        level = Advance(level, matches, *carry++);
        *stop++ = matches | ~level;
      }
    });
  };
  ForEachBlock(sentence, columns, sweep);
}

// Lin (2004), section 4, with ROUGE-1.5.5's order of operations, on which ties
// depend.
void SubsequenceMatcher::FindWeightedStops(const Terms& candidate,
                                           TermSpan sentence) {
  while (run_weights_.size() <= sentence.size()) {
    run_weights_.push_back(std::pow(run_weights_.size(), kRunWeight));
  }
  const size_t columns = candidate.lines.size();
  stops_.assign(CountBlocks(sentence) * columns, 0);
  const auto advance = [&](size_t column) {
    Cell diagonal;
    double above = 0;
    for (size_t row = 0; row < sentence.size(); ++row) {
      const Cell left = column_[row];
      const bool match = sentence[row] == candidate.lines[column];
      column_[row] =
          match ? Cell{(diagonal.weight + run_weights_[diagonal.run + 1]) -
                           run_weights_[diagonal.run],
                       diagonal.run + 1}
                : Cell{std::max(above, left.weight)};
      stops_[row / kBlock * columns + column] |=
          uint64_t{match || above < left.weight} << row % kBlock;
      above = column_[row].weight;
      diagonal = left;
    }
  };
  candidate.ForEachSentence([&](size_t first, TermSpan terms) {
    column_.assign(sentence.size(), {});
    for (size_t at = 0; at < terms.size(); ++at) advance(first + at);
  });
}

// Walks back through stops_ once for each sentence of the candidate. Going up
// before going left picks the subsequence that both published scorers pick.
void SubsequenceMatcher::Mark(const Terms& candidate, TermSpan sentence) {
  marks_.assign(CountBlocks(sentence), 0);
  candidate.ForEachSentence([&](size_t first, TermSpan terms) {
    size_t columns = terms.size();  // Those still to be walked, as are `rows`.
    uint64_t rows = kAllRows >> (marks_.size() * kBlock - sentence.size());
    for (size_t block = marks_.size(); block-- > 0; rows = kAllRows) {
      const uint64_t* stops = &stops_[block * candidate.lines.size() + first];
      uint64_t marks = 0;
      for (; columns > 0 && (stops[columns - 1] & rows) != 0; --columns) {
        const size_t row = std::bit_width(stops[columns - 1] & rows) - 1;
        const uint64_t mark =
            uint64_t{sentence[block * kBlock + row] == terms[columns - 1]}
            << row;
        marks |= mark;
        rows = ((uint64_t{2} << row) - 1) ^ mark;
      }
      marks_[block] |= marks;
    }
  });
}

void SubsequenceMatcher::FillBags(const Terms& candidate,
                                  const Terms& reference) {
  candidate_bag_.Add(candidate.flat);
  reference_bag_.Add(reference.flat);
}

void SubsequenceMatcher::EmptyBags(const Terms& candidate,
                                   const Terms& reference) {
  candidate_bag_.Remove(candidate.flat);
  reference_bag_.Remove(reference.flat);
}

// A marked term counts only as often as both texts have it.
bool SubsequenceMatcher::Accept(Term term) {
  return candidate_bag_.Take(term) && reference_bag_.Take(term);
}

Tally SubsequenceMatcher::SummaryLcs(const Terms& candidate,
                                     const Terms& reference) {
  size_t hits = 0;
  FillBags(candidate, reference);
  reference.ForEachSentence([&](size_t, TermSpan sentence) {
    FindStops(candidate, sentence);
    Mark(candidate, sentence);
    for (size_t block = 0; block < marks_.size(); ++block) {
      for (uint64_t marks = marks_[block]; marks != 0; marks &= marks - 1) {
        hits +=
            size_t{Accept(sentence[block * kBlock + std::countr_zero(marks)])};
      }
    }
  });
  EmptyBags(candidate, reference);
  return {.hits = static_cast<double>(hits),
          .reference = static_cast<double>(reference.lines.size()),
          .candidate = static_cast<double>(candidate.flat.size())};
}

// As in ROUGE-1.5.5, only a gap in the reference ends a run, a run that ends in
// a term that is not accepted carries over, and the reference's length is
// weighted twice.
Tally SubsequenceMatcher::WeightedLcs(const Terms& candidate,
                                      const Terms& reference) {
  double hits = 0;
  FillBags(candidate, reference);
  reference.ForEachSentence([&](size_t, TermSpan sentence) {
    FindWeightedStops(candidate, sentence);
    Mark(candidate, sentence);
    const auto marked = [&](size_t row) {
      return row < sentence.size() &&
             (marks_[row / kBlock] >> row % kBlock & 1) != 0;
    };
    size_t run = 0;
    for (size_t row = 0; row < sentence.size(); ++row) {
      if (!marked(row) || !Accept(sentence[row])) continue;
      ++run;
      if (!marked(row + 1)) hits += run_weights_[std::exchange(run, 0)];
    }
  });
  EmptyBags(candidate, reference);
  return {.hits = hits,
          .reference = std::pow(WeightOfSentences(reference), kRunWeight),
          .candidate = std::pow(candidate.flat.size(), kRunWeight)};
}

}  // namespace pith::rouge
