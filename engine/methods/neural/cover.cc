#include "engine/methods/neural/cover.h"

#include <algorithm>
#include <optional>
#include <queue>
#include <utility>

#include "engine/methods/neural/candidates.h"
#include "engine/methods/neural/priors.h"
#include "engine/select/counts.h"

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

struct Goal {
  const Candidates& candidates;
  Room room;
  float budget;
  float breadth;
  float word_price = 0;  // At 0, worth is divided by length instead.
};

// One greedy search: a summary that grows by a sentence at a time.
class Search {
 public:
  explicit Search(const Goal& goal)
      : goal_(goal),
        room_(goal.room),
        uncovered_(goal.candidates.values),
        taken_(goal.candidates.all.size()) {}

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
    for (std::optional offer = offers[first]; offer; offer = BestOf(queue)) {
      Take(*offer);
      // The one offer that can rise: it no longer dangles.
      const uint32_t next = goal_.candidates.all[offer->candidate].next;
      if (next != Candidate::kNone && goal_.candidates.all[next].dangling < 1)
        queue.push(OfferOf(next));
    }
  }

  // In proportion to the ROUGE F that the summary can be expected to have.
  float ExpectedScore() const { return worth_ / (words_ + goal_.budget); }
  const std::vector<uint32_t>& chosen() const { return chosen_; }

 private:
  std::optional<Offer> BestOf(std::priority_queue<Offer>& queue) const {
    constexpr float kLeastDensity = 0.6f;  // As a share of the expected score.
    while (!queue.empty() && room_.left() > 0) {
      const uint32_t n = queue.top().candidate;
      queue.pop();
      const Candidate& candidate = goal_.candidates.all[n];
      if (taken_[n] || !room_.Fits(candidate.sentence)) continue;
      const Offer offer = OfferOf(n);
      const bool dilutes =
          offer.worth < kLeastDensity * ExpectedScore() * candidate.words;
      if (dilutes && !room_.counts_sentences()) continue;
      if (queue.empty() || !(offer < queue.top())) return offer;
      queue.push(offer);
    }
    return std::nullopt;
  }

  Offer OfferOf(uint32_t n) const {
    constexpr float kLastResort = -1e9;
    const Candidate& candidate = goal_.candidates.all[n];
    const float freshness = Freshness(candidate);
    if (freshness == 0) return {kLastResort, 0, n};

    float worth = 0;
    for (const uint32_t gram : GramsOf(candidate.begin, candidate.end))
      worth += uncovered_[gram];
    const bool follows =
        candidate.previous != Candidate::kNone && taken_[candidate.previous];
    worth *= freshness * candidate.weight * (follows ? 1 : candidate.dangling);
    return {AppealOf(worth, candidate.words), worth, n};
  }

  // Both forms keep a sentence from winning by shortness alone.
  float AppealOf(float worth, float words) const {
    constexpr float kOverhead = 6;
    constexpr float kLeastWords = 15;
    return goal_.word_price > 0
               ? worth - goal_.word_price * std::max(words, kLeastWords)
               : worth / (words + kOverhead);
  }

  // Falls to 0 as the summary comes to have four fifths of its content terms.
  // Among a few sentences, even half of them read as a repeat.
  float Freshness(const Candidate& candidate) const {
    if (chosen_.empty()) return 1;
    uint32_t content = 0, covered = 0;
    for (const uint32_t term : GramsOf(candidate.begin, candidate.terms_end)) {
      const uint8_t is_content = goal_.candidates.is_content[term];
      content += is_content;
      covered +=
          is_content & (uncovered_[term] < goal_.candidates.values[term]);
    }
    return 1 - Ramp(Share(covered, content),
                    room_.counts_sentences() ? 0.5f : 0.75f, 0.8f);
  }

  void Take(const Offer& offer) {
    const float value_again = 0.6f * goal_.breadth;
    const Candidate& candidate = goal_.candidates.all[offer.candidate];
    for (const uint32_t gram : GramsOf(candidate.begin, candidate.end))
      uncovered_[gram] *= value_again;
    worth_ += offer.worth;
    words_ += candidate.words;
    room_.Take(candidate.sentence);
    taken_[offer.candidate] = true;
    chosen_.push_back(candidate.sentence);
  }

  std::span<const uint32_t> GramsOf(uint32_t begin, uint32_t end) const {
    return {goal_.candidates.grams.data() + begin, end - begin};
  }

  const Goal& goal_;
  Room room_;
  std::vector<float> uncovered_;  // What each gram is still worth.
  std::vector<bool> taken_;
  std::vector<uint32_t> chosen_;
  float worth_ = 0;
  float words_ = 0;
};

// Dinkelbach's method (1967): the sentences with the best ratio of worth to
// length are those with the most worth once each word costs that ratio.
std::vector<uint32_t> CoverByPrice(Goal goal) {
  Search trial(goal);
  trial.Run(trial.Offers(), 0);
  goal.word_price = trial.ExpectedScore();
  Search search(goal);
  search.Run(search.Offers(), 0);
  return search.chosen();
}

// The best first sentence may leave a gap that nothing fills, so try a few.
std::vector<uint32_t> CoverByDensity(const Goal& goal) {
  constexpr size_t kTries = 3;
  const std::vector<Offer> offers = Search(goal).Offers();
  std::vector<uint32_t> best;
  float best_score = -1;
  for (size_t first = 0; first < std::min(kTries, offers.size()); ++first) {
    Search search(goal);
    search.Run(offers, first);
    if (search.ExpectedScore() > best_score) {
      best_score = search.ExpectedScore();
      best = search.chosen();
    }
  }
  return best;
}

}  // namespace

std::vector<uint32_t> Cover(const Pool& pool, const GramValues& values,
                            const Room& room, float budget) {
  if (pool.sentences.empty()) return {};
  const float trust = room.counts_sentences() ? 0.5f : 0.2f;
  const Candidates candidates(pool, values, trust);
  const Goal goal{candidates, room, budget, Breadth(pool.profile, budget)};
  // At a price, a long answer to a query would lose to a short aside.
  const bool priced =
      room.counts_sentences() && pool.profile.query_evidence.empty();
  return priced ? CoverByPrice(goal) : CoverByDensity(goal);
}

}  // namespace pith
