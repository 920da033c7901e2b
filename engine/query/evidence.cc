#include "engine/query/evidence.h"

#include <algorithm>

namespace pith {
namespace {

// Code seldom has the words of a question, but the sentence that leads up to it
// with a colon does.
void PassOnToCode(const Document& document, std::vector<float>& logits) {
  constexpr float kDiscount = 0.25f;
  for (size_t i = 1; i < logits.size(); ++i) {
    const Sentence &code = document.sentences[i], &before = (&code)[-1];
    if (code.kind == BlockKind::kCode && before.source == code.source &&
        before.prose.ends_with(':')) {
      logits[i] = std::max(logits[i], logits[i - 1] - kDiscount);
    }
  }
}

}  // namespace

NetLayout RequestLayout() { return {"request"}; }

float RequestLogit(const Scorer& request, const Wording& wording) {
  float logit = request.net.output_bias;
  for (const auto& [hash, share] : wording.entries) {
    logit += share * request.lexicon[hash];
  }
  return logit;
}

Activations ScoreAnswers(const Scorer& answer, const AnswerFeatures& features,
                         bool asks_for_summary, bool for_training) {
  Activations result = Run(answer.net, features.matches.sentences.size(),
                           for_training, [&](uint32_t sentence, float* row) {
                             features.Describe(sentence, asks_for_summary, row);
                           });
  for (uint32_t i = 0; i < result.logits.size(); ++i) {
    float sum = 0;
    features.ForEachEntry(i, [&](uint32_t hash, float share) {
      sum += share * answer.lexicon[hash];
    });
    result.logits[i] += sum;
  }
  return result;
}

Activations ReviewAnswers(const Scorer& review, const AnswerFeatures& features,
                          const Activations& answers, bool for_training) {
  const Rivals rivals(features, answers.logits);
  const size_t count = answers.logits.size();
  const size_t units = std::min(answers.hidden.columns(), kReviewedUnits);
  Activations result =
      Run(review.net, count, for_training, [&](uint32_t sentence, float* row) {
        rivals.Describe(sentence, row);
        float* link = row + review.net.features();
        std::fill(std::copy_n(answers.hidden[sentence], units, link),
                  link + kReviewedUnits, 0.0f);
      });
  AddScaled(answers.logits.data(), 1, count, result.logits.data());
  return result;
}

Evidence WeighQuery(const QuestionModel& model, const Document& document) {
  // A nearness below this is what unrelated texts have by chance.
  constexpr float kLeastNearness = 0.15f;
  const AnswerFeatures features(document);
  Evidence evidence{
      .asks_for_summary = RequestLogit(model.request, features.wording) > 0,
      .related = features.best.titled_bm25 > 0 ||
                 features.best.nearness > kLeastNearness};
  const auto logits_as = [&](bool summary) {
    Activations answers = ScoreAnswers(model.answer, features, summary);
    if (answers.logits.size() > kMostKeptRows) return std::move(answers.logits);
    return ReviewAnswers(model.review, features, answers).logits;
  };
  evidence.logits = logits_as(/*summary=*/false);
  if (evidence.asks_for_summary) {
    // A summary ranges more widely than an answer, but must keep to its topic.
    const std::vector<float> wider = logits_as(/*summary=*/true);
    for (size_t i = 0; i < wider.size(); ++i) {
      evidence.logits[i] = (evidence.logits[i] + wider[i]) / 2;
    }
  }
  PassOnToCode(document, evidence.logits);
  return evidence;
}

}  // namespace pith
