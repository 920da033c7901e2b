#include "engine/train/ranker.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/query/evidence.h"
#include "engine/text/passage.h"
#include "engine/train/gradient.h"
#include "engine/train/learner.h"
#include "engine/train/targets.h"

namespace pith {
namespace {

constexpr ScorerPlan kAnswer{.units = 32,
                             .lexicon_size = 1 << 17,
                             .rate = 0.004,
                             .weight_decay = 0.1,
                             .lexicon_rate = 0.12,
                             .lexicon_decay = 0.01,
                             .lexicon_inertia = 0.1};
constexpr ScorerPlan kReview{.units = 16, .rate = 0.004, .weight_decay = 0.1};
constexpr ScorerPlan kRequest{.units = 0,
                              .lexicon_size = 1 << 15,
                              .rate = 0.02,
                              .lexicon_rate = 0.5,
                              .lexicon_decay = 0.002,
                              .lexicon_inertia = 0.1};

// Slopes of the loss on the order of the sentences. Where any answer will do,
// it is minus the log of the softmax's mass on all of them.
std::vector<float> OrderSlopes(const Example& example, const Document& document,
                               std::vector<float> slopes) {
  Softmax(slopes);
  if (!example.is_question()) {
    const std::vector targets =
        SentenceTargets(example, document, Overlap(document));
    AddScaled(targets.data(), -1, targets.size(), slopes.data());
    return slopes;
  }
  float mass = 0;
  for (const uint32_t i : example.labels) mass += slopes[i];
  for (const uint32_t i : example.labels) {
    slopes[i] -= example.kind == Example::kAnswers
                     ? slopes[i] / mass
                     : 1.0f / example.labels.size();
  }
  return slopes;
}

// Leaves out the texts that hold the answer, unless no other is left.
bool RemoveAnswer(const Document& document, Example& example) {
  std::vector<bool> answers(document.sources.size());
  for (const uint32_t i : example.labels)
    answers[document.sentences[i].source] = true;
  std::vector<Text> rest;
  for (size_t n = 0; n < answers.size(); ++n) {
    if (!answers[n] && document.sources[n].sentence_count > 0)
      rest.push_back(example.input.texts[n]);
  }
  if (rest.empty()) return false;
  example.input.texts = std::move(rest);
  example.labels.clear();
  return true;
}

// Keeps a few sentences of one plain text, around a labelled one, unless they
// would then be split differently.
bool Crop(const Document& document, Random& random, Example& example) {
  constexpr uint32_t kLeast = 3, kMost = 20;
  const uint32_t label = example.labels[random.Below(example.labels.size())];
  const uint32_t index = document.sentences[label].source;
  const Source& source = document.sources[index];
  const uint32_t count = std::min<uint32_t>(
      kLeast + random.Below(kMost - kLeast), source.sentence_count);
  const uint32_t begin = std::clamp<int64_t>(
      int64_t{label} - static_cast<int64_t>(random.Below(count)),
      source.first_sentence,
      source.first_sentence + source.sentence_count - count);
  const size_t from = PassageOf(document, begin, Dateline::kKeep).begin;
  const size_t to = PassageOf(document, begin + count - 1, Dateline::kKeep).end;
  Example cropped = example;
  cropped.input.texts = {
      {source.text.substr(from, to - from), example.input.texts[index].title}};
  if (Reanalyze(cropped.input).sentences.size() != count) return false;
  std::erase_if(cropped.labels, [&](uint32_t i) { return i - begin >= count; });
  for (uint32_t& i : cropped.labels) i -= begin;
  example = std::move(cropped);
  return true;
}

class Trainer {
 public:
  Trainer(const Urn& urn, const QuestionModel* start, uint64_t seed)
      : urn_(urn),
        random_(seed),
        is_new_(start == nullptr),
        model_(
            is_new_
                ? QuestionModel{NewScorer(AnswerLayout(), kAnswer, random_),
                                NewScorer(ReviewLayout(), kReview, random_),
                                NewScorer(RequestLayout(), kRequest, random_)}
                : *start),
        answer_(model_.answer, kAnswer),
        review_(model_.review, kReview),
        request_(model_.request, kRequest) {}

  std::optional<QuestionModel> Run(const Progress& progress) {
    if (is_new_) Measure(answers_, model_.answer.net);
    const size_t draws = RankerDraws(urn_);
    // A new review net's features depend on what the answer net has learned.
    const size_t review_joins = is_new_ ? draws / 10 : 0;
    for (size_t draw = 0; draw < draws; ++draw) {
      if (!progress(static_cast<float>(draw) / draws)) return std::nullopt;
      if (is_new_ && draw == review_joins) Measure(reviews_, model_.review.net);
      Draw();
      LearnAnswers(/*with_review=*/draw >= review_joins);
      LearnRequest();
      for (Learner* learner : {&answer_, &review_, &request_}) {
        learner->Step(draw, draws, is_new_);
      }
    }
    answer_.UseLexicon(true);
    return model_;
  }

 private:
  // Some draws lose what other requests lack: length, an answer, titles, the
  // words that the lexicon knows, or English.
  void Draw() {
    constexpr double kShort = 0.12, kWithoutAnswer = 0.3, kWithoutTitles = 0.15;
    constexpr double kWithoutLexicon = 0.35, kWithoutEnglish = 0.15;
    example_ = urn_.Draw(random_);
    document_ = Reanalyze(example_.input);
    const double change = random_.Uniform();
    if (change < kShort
            ? Crop(document_, random_, example_)
            : change < kShort + kWithoutAnswer && example_.is_question() &&
                  RemoveAnswer(document_, example_)) {
      document_ = Reanalyze(example_.input);
    }
    if (random_.Uniform() < kWithoutTitles) {
      for (Source& source : document_.sources) source.title.clear();
    }
    const double dropout = random_.Uniform();
    with_lexicon_ = dropout >= kWithoutLexicon;
    answer_.UseLexicon(with_lexicon_);
    if (dropout < kWithoutEnglish) {
      document_.language.clear();
      for (Term& term : document_.terms) term.vector = 0;
    }
    features_ = std::make_unique<AnswerFeatures>(document_);
    answers_ = ScoreAnswers(model_.answer, *features_, !example_.is_question(),
                            /*for_training=*/true);
    reviews_ = ReviewAnswers(model_.review, *features_, answers_,
                             /*for_training=*/true);
  }

  // `activations` are the member that Draw sets for the net.
  void Measure(const Activations& activations, Net& net) {
    const auto sample = [&]() -> const Matrix& {
      Draw();
      return activations.inputs;
    };
    MeasureFeatures(sample, random_, net);
  }

  // Of the loss on the sentences' order, plus one on each sentence alone, which
  // makes the logits those of true chances.
  std::vector<float> SlopesOf(const std::vector<float>& logits) const {
    constexpr float kChanceWeight = 0.7;
    std::vector<float> slopes(logits.size()), errors = logits;
    Sigmoid(errors);
    if (!example_.labels.empty()) {
      slopes = OrderSlopes(example_, document_, logits);
      for (const uint32_t i : example_.labels) errors[i] -= 1;
    }
    // A case with many labels weighs no more than one with a few.
    const float weight =
        kChanceWeight / std::max(1.0f, example_.labels.size() / 3.0f);
    AddScaled(errors.data(), weight, errors.size(), slopes.data());
    return slopes;
  }

  // Both the first logits and the reviewed ones should be right.
  void LearnAnswers(bool with_review) {
    std::vector<float> slopes = SlopesOf(answers_.logits);
    Matrix hidden_slopes =
        Matrix::Zeros(slopes.size(), answers_.hidden.columns());
    if (with_review) {
      const std::vector<float> reviewed = SlopesOf(reviews_.logits);
      const Matrix link_slopes =
          AddGradient(model_.review.net, reviews_, reviewed, {},
                      /*for_links=*/true, review_.gradient());
      const size_t units =
          std::min(hidden_slopes.columns(), link_slopes.columns());
      for (size_t i = 0; i < slopes.size(); ++i) {
        slopes[i] = (slopes[i] + reviewed[i]) / 2;
        AddScaled(link_slopes[i], 0.5f, units, hidden_slopes[i]);
      }
    }
    AddGradient(model_.answer.net, answers_, slopes, std::move(hidden_slopes),
                /*for_links=*/false, answer_.gradient());
    for (uint32_t i = 0; i < slopes.size() && with_lexicon_; ++i) {
      features_->ForEachEntry(i, [&](uint32_t hash, float share) {
        answer_.AddToEntry(hash, share * slopes[i]);
      });
    }
  }

  void LearnRequest() {
    const Wording& wording = features_->wording;
    if (!wording.english) return;
    float slope = RequestLogit(model_.request, wording);
    Sigmoid({&slope, 1});
    slope -= !example_.is_question();
    request_.gradient().output_bias += slope;
    for (const auto& [hash, share] : wording.entries) {
      request_.AddToEntry(hash, share * slope);
    }
  }

  const Urn& urn_;
  Random random_;
  const bool is_new_;
  QuestionModel model_;
  Learner answer_;
  Learner review_;
  Learner request_;

  // The example at hand.
  Example example_;
  Document document_;
  bool with_lexicon_ = true;
  std::unique_ptr<AnswerFeatures> features_;
  Activations answers_;
  Activations reviews_;
};

}  // namespace

size_t RankerDraws(const Urn& urn) {
  constexpr size_t kMost = 40'000, kLeast = 200, kForEach = 8;
  return urn.size() == 0 ? 0 : std::min(kMost, kLeast + kForEach * urn.size());
}

std::optional<QuestionModel> TrainRanker(const Urn& urn,
                                         const QuestionModel* start,
                                         uint64_t seed,
                                         const Progress& progress) {
  return Trainer(urn, start, seed).Run(progress);
}

}  // namespace pith
