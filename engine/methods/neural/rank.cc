#include "engine/methods/neural/rank.h"

#include <algorithm>

#include "engine/methods/neural/agreement.h"
#include "engine/methods/neural/candidates.h"
#include "engine/methods/neural/pass.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/ratios.h"
#include "engine/select/guards.h"
#include "engine/select/remaining_budget.h"
#include "engine/select/shortlist.h"
#include "engine/text/words/content.h"

namespace pith {
namespace {

// The length of the summary that a person would write for this budget, in
// words. A person's sentence is shorter than one that can be extracted, but has
// more to say of a long text.
float WordsOfSummary(const RemainingBudget& budget, const Profile& profile,
                     const Constants& constants) {
  if (!budget.counts_sentences()) return budget.ExpectedWords();
  const float words = std::max(profile.words / constants.text_words_per_word,
                               constants.least_sentence_words);
  return budget.left() * std::min(words, constants.most_sentence_words);
}

void FavourStart(const Profile& profile, const Constants& constants,
                 std::vector<float>& posteriors) {
  // In a short text the nets know well enough what the start is worth.
  const float earliness = constants.earliness * Ramp(profile.words, 800, 2400);
  const float half_way = std::max(100.0f, profile.words / 20);  // In words.
  for (size_t i = 0; i < posteriors.size(); ++i) {
    posteriors[i] *=
        1 + earliness * half_way / (half_way + profile.sentences[i].before);
  }
  if (const std::optional definition = OpeningDefinition(profile.document)) {
    float& own = posteriors[*definition];
    own = std::max(own,
                   constants.least_definition * std::ranges::max(posteriors));
  }
}

GramValues ValueGrams(const Pool& pool, const Constants& constants,
                      Pass& pass) {
  pass.ScoreGrams(pool);
  GramValues values{.terms = pass[kTermNet].logits,
                    .bigrams = pass[kBigramNet].logits};
  Sigmoid(values.terms);
  Sigmoid(values.bigrams);
  ValueAgreement(pool, constants.agreement, values);
  // A summary of a topic names it.
  for (const Token& token : pool.profile.document.query) {
    const uint32_t index = pool.term_indices[token.term];
    if (IsContent(token) && index < values.terms.size())
      values.terms[index] = 1;
  }
  return values;
}

// The features that the net uses.
std::vector<Reason> FeaturesAsReasons(const Net& net, const Profile& profile,
                                      const Meaning& meaning, float budget) {
  std::vector<Reason> reasons;
  for (const std::string_view name : SentenceInputs()) {
    reasons.push_back({.name = std::string(name)});
  }
  std::vector<float> features(reasons.size() + Meaning::kWidth);
  Walk walk(profile);
  for (uint32_t i = 0; i < profile.sentences.size(); ++i) {
    DescribeSentence(profile, meaning, budget, walk.Next(), features.data());
    for (size_t f = 0; f < net.features(); ++f) {
      if (net.scale[f] != 0) reasons[f].values.push_back(features[f]);
    }
  }
  std::erase_if(reasons, [](const Reason& r) { return r.values.empty(); });
  return reasons;
}

}  // namespace

Ranking Rank(const NeuralModel& model, const Document& document,
             const Task& task) {
  // A longer summary covers the text anyway, and is filled by posterior.
  constexpr float kMostWordsToCover = 20'000;
  const Constants& constants = model.constants;
  const RemainingBudget budget(document, task.budget,
                               {.grouped = task.grouped});
  const Profile profile(document);
  const float words = WordsOfSummary(budget, profile, constants);

  Pass pass(model, profile, words, task.evidence);
  Ranking ranking{.scores = pass.Posteriors(), .barred = task.barred};
  if (task.stopped()) return ranking;

  if (words <= kMostWordsToCover && !budget.HoldsAll()) {
    const bool by_sentences = budget.counts_sentences();
    Ranking favoured = ranking;
    if (by_sentences && document.query.empty() &&
        document.sources.size() == 1) {
      FavourStart(profile, constants, favoured.scores);
    }
    const Pool pool(profile, favoured.scores,
                    Shortlist(document, favoured, budget, constants));
    // At a price, a long answer to a query would lose to a short aside.
    ranking.coverage = {.summary_words = words,
                        .priced = by_sentences && task.evidence.empty(),
                        .constants = constants};
    ListCandidates(pool, ValueGrams(pool, constants, pass), by_sentences,
                   *ranking.coverage);
  }
  if (task.explain) {
    ranking.reasons = FeaturesAsReasons(model.parts[kSentenceNet].net, profile,
                                        pass.meaning(), words);
    ranking.reasons.push_back({"posterior", ranking.scores});
  }
  return ranking;
}

}  // namespace pith
