#include "engine/methods/neural/cover.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <utility>

#include "engine/methods/counts.h"
#include "engine/select/guards.h"

namespace pith {
namespace {

struct Strategy {
  float trust;     // The power of the posterior by which a sentence is weighed.
  float overhead;  // Words added to each sentence's, against short fragments.
  size_t tries;    // Searches, each from another first sentence.
};

constexpr uint32_t kNone = ~0u;

// A sentence of the pool.
struct Candidate {
  uint32_t sentence;
  float words;
  float weight;    // Of its posterior and its guards.
  float dangling;  // A further factor, unless the sentence before is taken.
  // Its distinct grams are Market::grams[begin, end), content terms first.
  uint32_t begin, content_end, end;
  uint32_t previous = kNone, next = kNone;  // Its neighbours, if in the pool.
};

// The pool, laid out for the search.
struct Market {
  std::vector<Candidate> candidates;
  std::vector<uint32_t> grams;
  std::vector<float> values;  // Of the terms, then of the bigrams.
};

void LinkNeighbours(const Document& document,
                    std::vector<Candidate>& candidates) {
  std::vector<uint32_t> index(document.sentences.size() + 1, kNone);
  for (uint32_t n = 0; n < candidates.size(); ++n)
    index[candidates[n].sentence] = n;
  for (uint32_t n = 0; n < candidates.size(); ++n) {
    const uint32_t next = candidates[n].next =
        index[candidates[n].sentence + 1];
    if (next != kNone) candidates[next].previous = n;
  }
}

Market LayOut(const Pool& pool, const GramValues& values,
              const Strategy& strategy) {
  const float kBigramWorth = 1.5f;
  const Document& document = pool.profile.document;
  Market market{.values = values.terms};
  market.values.reserve(values.terms.size() + values.bigrams.size());
  for (const float value : values.bigrams)
    market.values.push_back(kBigramWorth * value);

  size_t tokens = 0;
  for (const uint32_t i : pool.sentences)
    tokens += document.sentences[i].token_count;
  market.grams.resize(2 * tokens + 1);
  market.candidates.reserve(pool.sentences.size());
  std::vector<uint32_t> listed_in(market.values.size(), kNone);
  uint32_t size = 0;
  for (const uint32_t i : pool.sentences) {
    const Sentence& sentence = document.sentences[i];
    const uint32_t first = sentence.first_token,
                   end = first + sentence.token_count;
    const auto list = [&](uint32_t gram, bool wanted) {  // Without a branch.
      const bool is_new = wanted & (listed_in[gram] != i);
      listed_in[gram] += (i - listed_in[gram]) * is_new;
      market.grams[size] = gram;
      size += is_new;
    };
    Candidate candidate{
        .sentence = i,
        .words = static_cast<float>(sentence.words),
        .weight = Readability(document, i) *
                  std::pow(Share(pool.posteriors[i],
                                 pool.posteriors[pool.sentences[0]]),
                           strategy.trust),
        .dangling = Dangling(document, i),
        .begin = size};
    for (uint32_t n = first; n < end; ++n)
      list(pool.TermAt(n), IsContent(document.tokens[n]));
    candidate.content_end = size;
    for (uint32_t n = first; n < end; ++n) list(pool.TermAt(n), true);
    for (uint32_t n = first + 1; n < end; ++n)
      list(values.terms.size() + pool.BigramAt(n), true);
    candidate.end = size;
    market.candidates.push_back(candidate);
  }
  LinkNeighbours(document, market.candidates);
  return market;
}

// One greedy search: a summary that grows by a sentence at a time.
class Search {
 public:
  Search(const Market& market, const Strategy& strategy, const Room& room)
      : market_(market),
        strategy_(strategy),
        room_(room),
        expected_words_(room.ExpectedWords()),
        uncovered_(market.values),
        taken_(market.candidates.size()) {}

  // What a sentence is worth for each word that it takes, and its index.
  using Offer = std::pair<float, uint32_t>;

  std::vector<Offer> Offers() const {
    std::vector<Offer> offers;
    offers.reserve(market_.candidates.size());
    for (uint32_t n = 0; n < market_.candidates.size(); ++n)
      offers.push_back(OfferOf(n));
    return offers;
  }

  // Takes `first`, then the best offers. Since worth only falls as grams are
  // covered, an offer is brought up to date only when it reaches the top.
  void Run(uint32_t first, std::vector<Offer> first_offers) {
    std::priority_queue offers(IsWorse, std::move(first_offers));
    for (std::optional next = first; next; next = BestOf(offers)) {
      Take(*next);
      const uint32_t follower = market_.candidates[*next].next;
      if (follower != kNone) offers.push(OfferOf(follower));
    }
  }

  // In proportion to the ROUGE F that the summary can be expected to have.
  float ExpectedScore() const {
    return worth_ / (words_ + expected_words_ * 1);
  }
  const std::vector<uint32_t>& chosen() const { return chosen_; }

  static bool IsWorse(const Offer& a, const Offer& b) {
    return a.first != b.first ? a.first < b.first : a.second > b.second;
  }

 private:
  std::optional<uint32_t> BestOf(auto& offers) const {
    const float kLeastDensity = 0.5f;  // Of the summary's own.
    while (!offers.empty() && room_.left() > 0) {
      const auto [promised, n] = offers.top();
      offers.pop();
      const Candidate& candidate = market_.candidates[n];
      if (taken_[n] || !room_.Fits(candidate.sentence)) continue;
      const Offer offer = OfferOf(n);
      const float density = offer.first *
                            (candidate.words + strategy_.overhead) /
                            candidate.words;
      if (!room_.counts_sentences() &&
          density < kLeastDensity * ExpectedScore())
        continue;
      if (offers.empty() || !IsWorse(offer, offers.top())) return n;
      offers.push(offer);
    }
    return std::nullopt;
  }

  Offer OfferOf(uint32_t n) const {
    return {WorthOf(n) / (market_.candidates[n].words + strategy_.overhead), n};
  }

  float WorthOf(uint32_t n) const {
    constexpr float kNearRepeat = 0.001f;
    const Candidate& candidate = market_.candidates[n];
    float sum = 0;
    uint32_t covered = 0;
    for (uint32_t g = candidate.begin; g < candidate.content_end; ++g) {
      covered += std::signbit(uncovered_[market_.grams[g]]);
    }
    for (uint32_t g = candidate.begin; g < candidate.end; ++g)
      sum += uncovered_[market_.grams[g]];
    const bool repeats =
        covered > 0 &&
        5 * covered >= 4 * (candidate.content_end - candidate.begin);
    const bool follows =
        candidate.previous != kNone && taken_[candidate.previous];
    return sum * candidate.weight * (follows ? 1 : candidate.dangling) *
           (repeats ? kNearRepeat : 1);
  }

  void Take(uint32_t n) {
    const Candidate& candidate = market_.candidates[n];
    worth_ += WorthOf(n);
    words_ += candidate.words;
    for (uint32_t g = candidate.begin; g < candidate.end; ++g)
      uncovered_[market_.grams[g]] = -0.0f;
    room_.Take(candidate.sentence);
    taken_[n] = true;
    chosen_.push_back(candidate.sentence);
  }

  const Market& market_;
  const Strategy& strategy_;
  Room room_;
  float expected_words_;
  std::vector<float> uncovered_;  // A gram's value, or -0 once it is covered.
  std::vector<bool> taken_;
  std::vector<uint32_t> chosen_;
  float worth_ = 0;
  float words_ = 0;
};

}  // namespace

std::vector<uint32_t> Cover(const Pool& pool, const GramValues& values,
                            const Room& room) {
  const Strategy kForSentences{.trust = 0.5f, .overhead = 15, .tries = 1};
  const Strategy kForWords{.trust = 0.2f, .overhead = 8, .tries = 3};
  const Strategy& strategy =
      room.counts_sentences() ? kForSentences : kForWords;
  const Market market = LayOut(pool, values, strategy);

  std::vector<Search::Offer> offers = Search(market, strategy, room).Offers();
  std::ranges::sort(offers, [](const auto& a, const auto& b) {
    return Search::IsWorse(b, a);
  });
  std::vector<uint32_t> best;
  float best_score = -1;
  for (size_t n = 0; n < std::min(strategy.tries, offers.size()); ++n) {
    Search search(market, strategy, room);
    search.Run(offers[n].second, offers);
    if (search.ExpectedScore() > best_score) {
      best_score = search.ExpectedScore();
      best = search.chosen();
    }
  }
  return best;
}

}  // namespace pith
