#include "engine/train/neural.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/methods/neural/gram_features.h"
#include "engine/methods/neural/priors.h"
#include "engine/methods/neural/rank.h"
#include "engine/methods/neural/sentence_features.h"
#include "engine/select/guards.h"
#include "engine/select/overlap.h"
#include "engine/train/learner.h"

namespace pith {
namespace {

constexpr Schedule kSentences{.loss = Loss::kSoftmax,
                              .inputs = 48,
                              .units = 32,
                              .lexicon_size = 1 << 16,
                              .draws = 40'000,
                              .batch = 8,
                              .rate = 0.005,
                              .weight_decay = 0.5,
                              .lexicon_rate = 0.15,
                              .lexicon_decay = 0.01,
                              .lexicon_inertia = 0.1};

constexpr Schedule ForGrams(size_t inputs, size_t lexicon_size) {
  return {.loss = Loss::kSigmoid,
          .inputs = inputs,
          .units = 16,
          .lexicon_size = lexicon_size,
          .draws = 24'000,
          .batch = 4,
          .rate = 0.01,
          .weight_decay = 0,
          .lexicon_rate = 0.2,
          .lexicon_decay = 0.05,
          .lexicon_inertia = 1};
}
constexpr Schedule kTerms = ForGrams(16, 1 << 16);
constexpr Schedule kBigrams = ForGrams(16, 1 << 18);

float* AddRow(size_t inputs, Lesson& lesson) {
  lesson.rows.resize(lesson.rows.size() + inputs);
  return &lesson.rows[lesson.rows.size() - inputs];
}

// Scales the values to add up to `total`, unless all are 0.
void Normalize(std::span<float> values, float total) {
  const float sum = std::accumulate(values.begin(), values.end(), 0.0f);
  if (sum == 0) return;
  for (float& value : values) value *= total / sum;
}

// A distribution over the sentences: part by how densely each matches the
// references, and part spread over the labelled ones. Empty if none is either.
std::vector<float> SentenceTargets(const Example& example) {
  const float labelled_share = example.extracted ? 0.8f : 0.6f;
  const Document& document = *example.document;
  const Overlap overlap(document);
  std::vector<float> targets;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const auto [terms, bigrams] = overlap.MeanHits(i);
    const float density =
        (terms + 2 * bigrams) / (document.sentences[i].token_count + 8);
    targets.push_back(std::pow(density, 4));
  }
  Normalize(targets, 1 - labelled_share);
  for (const uint32_t i : example.labels)
    targets[i] += labelled_share / example.labels.size();
  Normalize(targets, 1);
  if (std::ranges::count(targets, 0) == std::ssize(targets)) targets.clear();
  return targets;
}

Lesson SentenceLesson(const Example& example) {
  Lesson lesson{.targets = SentenceTargets(example), .corpus = example.corpus};
  if (lesson.targets.empty()) return lesson;
  const Profile profile(*example.document);
  lesson.priors = PriorLogits(profile, example.words);
  lesson.rows.reserve(lesson.targets.size() * kSentences.inputs);
  for (uint32_t i = 0; i < lesson.targets.size(); ++i) {
    DescribeSentence(profile, example.words, i,
                     AddRow(kSentences.inputs, lesson));
    ForEachEntry(*example.document, i, [&](uint32_t hash, float share) {
      lesson.entries.push_back({i, hash, share});
    });
  }
  return lesson;
}

// The lesson of the pool's terms or, once there is a term scorer, its bigrams.
Lesson GramLesson(const Example& example, const NeuralModel& model) {
  const Document& document = *example.document;
  Lesson lesson{.corpus = example.corpus};
  if (document.sentences.empty()) return lesson;
  const Profile profile(document);
  const std::vector<float> posteriors =
      PosteriorsOf(model, profile, example.words);
  const RemainingBudget remaining(document,
                                  {Budget::kWords, 1.0 * example.words});
  const Pool pool(
      profile, posteriors,
      Shortlist(document, {posteriors}, remaining, model.constants));
  const GramFeatures features(pool, example.words);
  const Overlap overlap(document);
  const auto term_at = [&](uint32_t token) {
    return document.tokens[token].term;
  };

  if (model.term.net.units() == 0) {
    for (uint32_t n = 0; n < pool.terms.size(); ++n) {
      features.DescribeTerm(n, AddRow(kTerms.inputs, lesson));
      lesson.entries.push_back({n, features.TermHash(n), 1});
      lesson.targets.push_back(overlap.Support(term_at(pool.terms[n].token)));
    }
    return lesson;
  }
  const std::vector<float> term_logits = TermLogits(model.term, features);
  for (uint32_t n = 0; n < pool.bigrams.size(); ++n) {
    const uint32_t end = pool.bigrams[n].token;
    features.DescribeBigram(n, term_logits, AddRow(kBigrams.inputs, lesson));
    lesson.entries.push_back({n, features.BigramHash(n), 1});
    lesson.targets.push_back(overlap.Support(term_at(end - 1), term_at(end)));
  }
  return lesson;
}

}  // namespace

std::optional<NeuralModel> TrainNeural(std::span<const Example> examples,
                                       const TrainOptions& options) {
  NeuralModel model;
  int stage = 0;
  const auto learn = [&](Scorer& scorer, const Schedule& schedule,
                         auto lesson_of) {
    const auto progress = [&](double done) {
      return options.progress((stage + done) / 3);
    };
    std::vector<Lesson> lessons;
    for (const Example& example : examples) {
      if (!progress(0)) return false;
      lessons.push_back(lesson_of(example));
    }
    std::optional<Scorer> learned =
        Learn(lessons, schedule, options.seed + stage, progress);
    if (!learned) return false;
    scorer = *std::move(learned);
    ++stage;
    return true;
  };
  const auto gram_lesson = [&](const Example& example) {
    return GramLesson(example, model);
  };
  if (learn(model.sentence, kSentences, SentenceLesson) &&
      learn(model.term, kTerms, gram_lesson) &&
      learn(model.bigram, kBigrams, gram_lesson)) {
    return model;
  }
  return std::nullopt;
}

}  // namespace pith
