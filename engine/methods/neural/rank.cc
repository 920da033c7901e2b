#include "engine/methods/neural/rank.h"

#include <algorithm>

#include "engine/methods/chain.h"
#include "engine/methods/neural/candidates.h"
#include "engine/methods/neural/net.h"
#include "engine/methods/neural/priors.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/select/guards.h"
#include "engine/select/remaining_budget.h"

namespace pith {
namespace {

// The length of the summary that a person would write for this budget, in
// words. A person's sentence is shorter than one that can be extracted, but has
// more to say of a long text.
float WordsOfSummary(const RemainingBudget& remaining, const Profile& profile,
                     const Constants& constants) {
  if (!remaining.counts_sentences()) return remaining.ExpectedWords();
  return remaining.left() *
         std::min(std::max(profile.words / constants.text_words_per_word,
                           constants.least_sentence_words),
                  constants.most_sentence_words);
}

std::vector<float> SentenceLogits(const Scorer& scorer, const Profile& profile,
                                  float budget) {
  std::vector<float> logits = PriorLogits(profile, budget);
  for (uint32_t i = 0; i < logits.size(); ++i) {
    float sum = 0;
    ForEachEntry(profile.document, i, [&](uint32_t hash, float share) {
      sum += share * scorer.lexicon[hash];
    });
    logits[i] += sum;
  }
  AddOutputsOf(
      scorer.net,
      [&](size_t i, float* row) { DescribeSentence(profile, budget, i, row); },
      logits);
  return logits;
}

GramValues ValueGrams(const NeuralModel& model, const Pool& pool,
                      float budget) {
  const GramFeatures features(pool, budget);
  GramValues values{.terms = TermLogits(model.term, features),
                    .bigrams = std::vector<float>(pool.bigrams.size())};
  for (size_t n = 0; n < values.bigrams.size(); ++n) {
    values.bigrams[n] = model.bigram.lexicon[features.BigramHash(n)];
  }
  AddOutputsOf(
      model.bigram.net,
      [&](size_t n, float* row) {
        features.DescribeBigram(n, values.terms, row);
      },
      values.bigrams);
  Sigmoid(values.terms);
  Sigmoid(values.bigrams);
  ValueQueryTerms(pool, values);
  ValueAgreement(pool, values);
  return values;
}

std::vector<Reason> FeaturesAsReasons(const Profile& profile, float budget) {
  std::vector<Reason> reasons;
  for (const std::string_view name : SentenceInputs()) {
    reasons.push_back({.name = std::string(name)});
  }
  std::vector<float> features(reasons.size());
  for (uint32_t i = 0; i < profile.sentences.size(); ++i) {
    DescribeSentence(profile, budget, i, features.data());
    for (size_t f = 0; f < features.size(); ++f)
      reasons[f].values.push_back(features[f]);
  }
  return reasons;
}

}  // namespace

std::vector<float> PosteriorsOf(const NeuralModel& model,
                                const Profile& profile, float budget) {
  const double stickiness = model.constants.stickiness;
  const double share = std::min(0.5f, budget / profile.words);
  const Chain chain{.start = share,
                    .stay = share + stickiness * (1 - share),
                    .enter = share * (1 - stickiness)};
  std::vector<float> logits = SentenceLogits(model.sentence, profile, budget);
  Softmax(logits);
  std::vector<double> ratios(logits.begin(), logits.end());
  for (double& ratio : ratios) ratio *= ratios.size();
  return Posteriors(chain, profile.document.sources, ratios);
}

std::vector<float> TermLogits(const Scorer& scorer,
                              const GramFeatures& features) {
  std::vector<float> logits(features.pool.terms.size());
  for (size_t n = 0; n < logits.size(); ++n)
    logits[n] = scorer.lexicon[features.TermHash(n)];
  AddOutputsOf(
      scorer.net, [&](size_t n, float* row) { features.DescribeTerm(n, row); },
      logits);
  return logits;
}

Ranking Rank(const NeuralModel& model, const Document& document,
             const Task& task) {
  // A longer summary covers the text anyway, and is filled by posterior.
  constexpr float kMostWordsToCover = 20'000;
  const RemainingBudget remaining(document, task.budget);
  const Profile profile(document);
  const float budget = WordsOfSummary(remaining, profile, model.constants);

  Ranking ranking{.scores = PosteriorsOf(model, profile, budget)};
  if (task.stopped()) return ranking;

  if (budget <= kMostWordsToCover && !remaining.HoldsAll()) {
    const Constants& constants = model.constants;
    const Pool pool(profile, ranking.scores,
                    Shortlist(document, ranking, remaining, constants));
    const bool by_sentences = remaining.counts_sentences();
    // At a price, a long answer to a query would lose to a short aside.
    ranking.coverage = {
        .summary_words = budget,
        .value_again = 0.6f * Breadth(profile, budget),
        .priced = by_sentences && profile.query_evidence.empty(),
        .constants = constants};
    ListCandidates(pool, ValueGrams(model, pool, budget),
                   by_sentences ? constants.posterior_power_by_sentences
                                : constants.posterior_power_by_length,
                   *ranking.coverage);
  }
  if (task.explain) {
    ranking.reasons = FeaturesAsReasons(profile, budget);
    ExplainPosteriors(profile.query_evidence, ranking);
  }
  return ranking;
}

}  // namespace pith
