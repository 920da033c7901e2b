#include "engine/methods/neural/rank.h"

#include <algorithm>

#include "engine/methods/chain.h"
#include "engine/methods/neural/cover.h"
#include "engine/methods/neural/net.h"
#include "engine/methods/neural/priors.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/select/guards.h"
#include "engine/select/room.h"

namespace pith {
namespace {

// The length of the summary that a person would write for this room, in words.
// A person's sentence is shorter than one that can be extracted, but has more
// to say of a long text.
float WordsOfSummary(const Room& room, const Profile& profile) {
  if (!room.counts_sentences()) return room.ExpectedWords();
  return room.left() * std::clamp(profile.words / 64, 14.0f, 24.0f);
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
      [&](size_t i) { return DescribeSentence(profile, budget, i); }, logits);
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
      [&](size_t n) { return features.OfBigram(n, values.terms); },
      values.bigrams);
  Sigmoid(values.terms);
  Sigmoid(values.bigrams);
  ValueQueryTerms(pool, values);
  ValueAgreement(pool, values);
  return values;
}

std::vector<Reason> FeaturesAsReasons(const Profile& profile, float budget) {
  std::vector<Reason> reasons;
  for (const std::string_view name : SentenceFeatureNames(profile)) {
    reasons.push_back({.name = std::string(name)});
  }
  for (uint32_t i = 0; i < profile.sentences.size(); ++i) {
    const SentenceFeatures features = DescribeSentence(profile, budget, i);
    for (size_t f = 0; f < features.size(); ++f)
      reasons[f].values.push_back(features[f]);
  }
  return reasons;
}

}  // namespace

std::vector<float> PosteriorsOf(const Scorer& scorer, const Profile& profile,
                                float budget) {
  // How much likelier a sentence is to be in when the one before it is.
  constexpr double kStickiness = 0.05;
  const double share = std::min(0.5f, budget / profile.words);
  const Chain chain{.start = share,
                    .stay = share + kStickiness * (1 - share),
                    .enter = share * (1 - kStickiness)};
  std::vector<float> logits = SentenceLogits(scorer, profile, budget);
  Softmax(logits);
  std::vector<double> ratios(logits.begin(), logits.end());
  for (double& ratio : ratios) ratio *= ratios.size();
  return Posteriors(chain, profile.document.sources, ratios);
}

std::vector<float> TermLogits(const Scorer& scorer,
                              const GramFeatures& features) {
  std::vector<float> logits(features.terms());
  for (size_t n = 0; n < logits.size(); ++n)
    logits[n] = scorer.lexicon[features.TermHash(n)];
  AddOutputsOf(
      scorer.net, [&](size_t n) { return features.OfTerm(n); }, logits);
  return logits;
}

Ranking Rank(const NeuralModel& model, const Document& document,
             const Task& task) {
  // A longer summary covers the text anyway, and is filled by posterior.
  constexpr float kMostWordsToCover = 20'000;
  const Room room(document, task.budget);
  const Profile profile(document);
  const float budget = WordsOfSummary(room, profile);

  Ranking ranking{.scores = PosteriorsOf(model.sentence, profile, budget)};
  if (task.stopped()) return ranking;

  if (budget <= kMostWordsToCover && !room.HoldsAll()) {
    const Pool pool(profile, ranking.scores,
                    Shortlist(document, ranking.scores, room));
    ranking.chosen = Cover(pool, ValueGrams(model, pool, budget), room, budget);
  }
  if (task.explain) {
    ranking.reasons = FeaturesAsReasons(profile, budget);
    ExplainPosteriors(profile.query_evidence, ranking);
  }
  return ranking;
}

}  // namespace pith
