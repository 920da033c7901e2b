#include "engine/select/cover.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <span>

#include "engine/ratios.h"

namespace pith {
namespace {

// What a candidate would add to a summary as it stands.
struct Offer {
  // Ties go to the likelier sentence.
  friend bool operator<(const Offer& a, const Offer& b) {
    return a.appeal != b.appeal ? a.appeal < b.appeal
                                : a.candidate > b.candidate;
  }

  float appeal;  // The worth, set against the words that it takes.
  float worth;   // The values of its uncovered grams, weighed.
  uint32_t candidate;
};

// One greedy search: a summary that grows by a sentence at a time.
class Search {
 public:
  // At a word price of 0, worth is divided by length instead.
  Search(const Coverage& coverage, RemainingBudget budget, float word_price = 0)
      : coverage_(coverage),
        constants_(coverage.constants),
        word_price_(word_price),
        remaining_(std::move(budget)),
        uncovered_(coverage.values),
        taken_(coverage.candidates.size()) {}

  // The best first.
  std::vector<Offer> Offers() const {
    std::vector<Offer> offers(taken_.size());
    for (uint32_t n = 0; n < offers.size(); ++n) offers[n] = OfferOf(n);
    std::sort(offers.rbegin(), offers.rend());
    return offers;
  }

  // Takes offers[first], then the best of the rest. Since worth falls as grams
  // are covered, an offer is brought up to date only when it reaches the top.
  void Run(const std::vector<Offer>& offers, size_t first) {
    std::priority_queue queue(offers.begin(), offers.end());
    std::optional offer = offers[first];
    if (!remaining_.Fits(coverage_.candidates[offer->candidate].sentence)) {
      offer = BestOf(queue);
    }
    for (; offer; offer = BestOf(queue)) {
      Take(*offer);
      // The one offer that can rise: it no longer dangles.
      const uint32_t next = coverage_.candidates[offer->candidate].next;
      if (next != Candidate::kNone && coverage_.candidates[next].dangling < 1)
        queue.push(OfferOf(next));
    }
  }

  // In proportion to the ROUGE F that the summary can be expected to have.
  float ExpectedScore() const {
    return worth_ / (words_ + coverage_.summary_words);
  }
  const std::vector<uint32_t>& chosen() const { return chosen_; }

 private:
  std::optional<Offer> BestOf(std::priority_queue<Offer>& queue) const {
    while (!queue.empty() && remaining_.left() > 0) {
      const uint32_t n = queue.top().candidate;
      queue.pop();
      const Candidate& candidate = coverage_.candidates[n];
      if (taken_[n] || !remaining_.MayFit(candidate.sentence)) continue;
      const Offer offer = OfferOf(n);
      const bool dilutes = offer.worth < constants_.least_density *
                                             ExpectedScore() * candidate.words;
      // Tokens are a prompt's room, which its caller wants used.
      const bool may_stop_short =
          !remaining_.counts_sentences() && !remaining_.counts_tokens();
      if (dilutes && may_stop_short) continue;
      if (!queue.empty() && offer < queue.top()) {
        queue.push(offer);
      } else if (remaining_.Fits(candidate.sentence)) {
        return offer;
      }
    }
    return std::nullopt;
  }

  Offer OfferOf(uint32_t n) const {
    constexpr float kLastResort = -1e9;
    const Candidate& candidate = coverage_.candidates[n];
    const float freshness = Freshness(candidate);
    float worth = 0;
    for (const uint32_t gram : GramsOf(candidate.begin, candidate.end))
      worth += uncovered_[gram];
    const bool follows =
        candidate.previous != Candidate::kNone && taken_[candidate.previous];
    worth *= freshness * candidate.weight * (follows ? 1 : candidate.dangling);
    if (worth == 0) return {kLastResort, 0, n};
    return {AppealOf(worth, candidate.words), worth, n};
  }

  float AppealOf(float worth, float words) const {
    if (word_price_ == 0) return worth / (words + constants_.added_words);
    words = std::max(words, constants_.least_priced_words);
    const float surplus = worth - word_price_ * words;
    return surplus >= 0 ? surplus
                        : surplus / std::pow(words, constants_.loss_power);
  }

  // Falls to 0 as the summary comes to have most of its content terms.
  // Among a few sentences, even half of them read as a repeat.
  float Freshness(const Candidate& candidate) const {
    if (chosen_.empty()) return 1;
    uint32_t content = 0, covered = 0;
    for (const uint32_t term : GramsOf(candidate.begin, candidate.terms_end)) {
      const uint8_t is_content = coverage_.is_content[term];
      content += is_content;
      covered += is_content & (uncovered_[term] < coverage_.values[term]);
    }
    return 1 - Ramp(Share(covered, content + constants_.added_terms),
                    remaining_.counts_sentences()
                        ? constants_.overlap_by_sentences
                        : constants_.overlap_by_length,
                    constants_.overlap_of_repeat);
  }

  void Take(const Offer& offer) {
    const Candidate& candidate = coverage_.candidates[offer.candidate];
    for (const uint32_t gram : GramsOf(candidate.begin, candidate.end))
      uncovered_[gram] *= coverage_.kept[gram];
    worth_ += offer.worth;
    words_ += candidate.words;
    remaining_.Take(candidate.sentence);
    taken_[offer.candidate] = true;
    chosen_.push_back(candidate.sentence);
  }

  std::span<const uint32_t> GramsOf(uint32_t begin, uint32_t end) const {
    return {coverage_.grams.data() + begin, end - begin};
  }

  const Coverage& coverage_;
  const Constants& constants_;
  const float word_price_;
  RemainingBudget remaining_;
  std::vector<float> uncovered_;  // What each gram is still worth.
  std::vector<bool> taken_;
  std::vector<uint32_t> chosen_;
  float worth_ = 0;
  float words_ = 0;
};

// Dinkelbach's method (1967): the sentences with the best ratio of worth to
// length are those with the most worth once each word costs that ratio.
std::vector<uint32_t> CoverByPrice(const Coverage& coverage,
                                   const RemainingBudget& budget) {
  Search trial(coverage, budget);
  trial.Run(trial.Offers(), 0);
  Search search(coverage, budget, trial.ExpectedScore());
  search.Run(search.Offers(), 0);
  return search.chosen();
}

// The best first sentence may leave a gap that nothing fills, so try a few.
std::vector<uint32_t> CoverByDensity(const Coverage& coverage,
                                     const RemainingBudget& budget) {
  constexpr size_t kTries = 3;
  const std::vector<Offer> offers = Search(coverage, budget).Offers();
  std::vector<uint32_t> best;
  float best_score = -1;
  for (size_t first = 0; first < std::min(kTries, offers.size()); ++first) {
    Search search(coverage, budget);
    search.Run(offers, first);
    if (search.ExpectedScore() > best_score) {
      best_score = search.ExpectedScore();
      best = search.chosen();
    }
  }
  return best;
}

}  // namespace

std::vector<uint32_t> Cover(const Coverage& coverage,
                            const RemainingBudget& budget) {
  return coverage.priced ? CoverByPrice(coverage, budget)
                         : CoverByDensity(coverage, budget);
}

}  // namespace pith
