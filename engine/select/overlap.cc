#include "engine/select/overlap.h"

#include <algorithm>

namespace pith {
namespace {

// F is twice the hits over the sum of the two lengths.
double MeanF(Overlap::Hits hits, double tokens, double reference_tokens) {
  const double lengths = tokens + reference_tokens;
  return hits.terms / std::max(lengths, 1.0) +
         hits.bigrams / std::max(lengths - 2, 1.0);
}

}  // namespace

Overlap::Overlap(const Document& document) : document_(document) {
  std::vector<bool> referenced(document.terms.size());
  for (const std::vector<Token>& reference : document.references) {
    std::vector<uint32_t>& counts = counts_.emplace_back();
    const auto count = [&](TermId first, TermId second) {
      const uint32_t gram =
          grams_.try_emplace({first, second}, grams_.size()).first->second;
      counts.resize(grams_.size());
      ++counts[gram];
    };
    for (size_t n = 0; n < reference.size(); ++n) {
      referenced[reference[n].term] = true;
      count(reference[n].term, kNoTerm);
      if (n > 0) count(reference[n - 1].term, reference[n].term);
    }
  }
  for (std::vector<uint32_t>& counts : counts_) counts.resize(grams_.size());

  std::vector<size_t> latest(grams_.size());  // One past the gram's last match.
  const auto match = [&](TermId first, TermId second) {
    const auto found = grams_.find({first, second});
    if (found == grams_.end()) return;
    const uint32_t gram = found->second;
    if (latest[gram] <= first_match_.back()) {
      matches_.push_back({.gram = gram, .is_bigram = second != kNoTerm});
      latest[gram] = matches_.size();
    }
    ++matches_[latest[gram] - 1].count;
  };
  first_match_.push_back(0);
  for (const Sentence& sentence : document.sentences) {
    TermId previous = kNoTerm;
    for (const Token& token : document.TokensOf(sentence)) {
      if (referenced[token.term]) {
        match(token.term, kNoTerm);
        if (previous != kNoTerm) match(previous, token.term);
      }
      previous = referenced[token.term] ? token.term : kNoTerm;
    }
    first_match_.push_back(matches_.size());
  }
}

float Overlap::Support(TermId first, TermId second) const {
  const auto found = grams_.find({first, second});
  if (found == grams_.end()) return 0;
  const float holders = std::ranges::count_if(
      counts_, [&](const auto& counts) { return counts[found->second] > 0; });
  return holders / counts_.size();
}

Overlap::Hits Overlap::MeanHits(uint32_t sentence) const {
  Hits mean;
  for (const std::vector<uint32_t>& counts : counts_) {
    const Hits hits = HitsOf(sentence, counts);
    mean.terms += hits.terms / counts_.size();
    mean.bigrams += hits.bigrams / counts_.size();
  }
  return mean;
}

std::vector<uint32_t> Overlap::Oracle(
    RemainingBudget remaining, const std::function<bool()>& stopped) const {
  std::vector<std::vector<uint32_t>> unmatched = counts_;
  std::vector<Hits> matched(counts_.size());
  double tokens = 0;
  const auto hits_with = [&](uint32_t sentence, size_t reference) {
    const Hits more = HitsOf(sentence, unmatched[reference]);
    return Hits{matched[reference].terms + more.terms,
                matched[reference].bigrams + more.bigrams};
  };
  const auto score_with = [&](uint32_t sentence) {
    double score = 0;
    for (size_t r = 0; r < counts_.size(); ++r) {
      score += MeanF(hits_with(sentence, r),
                     tokens + document_.sentences[sentence].token_count,
                     document_.references[r].size());
    }
    return score;
  };

  std::vector<uint32_t> candidates, chosen;
  for (uint32_t i = 0; i < document_.sentences.size(); ++i) {
    if (document_.sentences[i].flags & kRepeat) continue;
    if (!MatchesOf(i).empty()) candidates.push_back(i);
  }
  for (double best_score = 0; !stopped();) {
    std::erase_if(candidates, [&](uint32_t i) { return !remaining.Fits(i); });
    auto best = candidates.end();
    for (auto it = candidates.begin(); it != candidates.end(); ++it) {
      if (const double score = score_with(*it); score > best_score) {
        best_score = score;
        best = it;
      }
    }
    if (best == candidates.end()) break;

    for (size_t r = 0; r < counts_.size(); ++r) {
      matched[r] = hits_with(*best, r);
      for (const auto [gram, count, is_bigram] : MatchesOf(*best)) {
        unmatched[r][gram] -= std::min(count, unmatched[r][gram]);
      }
    }
    tokens += document_.sentences[*best].token_count;
    remaining.Take(*best);
    chosen.push_back(*best);
    candidates.erase(best);
  }
  return chosen;
}

std::span<const Overlap::Match> Overlap::MatchesOf(uint32_t sentence) const {
  return {matches_.data() + first_match_[sentence],
          matches_.data() + first_match_[sentence + 1]};
}

Overlap::Hits Overlap::HitsOf(uint32_t sentence,
                              std::span<const uint32_t> unmatched) const {
  uint32_t hits[2] = {};
  for (const auto [gram, count, is_bigram] : MatchesOf(sentence)) {
    hits[is_bigram] += std::min(count, unmatched[gram]);
  }
  return {.terms = 1.0 * hits[0], .bigrams = 1.0 * hits[1]};
}

}  // namespace pith
