#include "engine/train/neural.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <memory>
#include <utility>

#include "engine/methods/neural/pass.h"
#include "engine/query/evidence.h"
#include "engine/select/shortlist.h"
#include "engine/train/gradient.h"
#include "engine/train/learner.h"
#include "engine/train/targets.h"

namespace pith {
namespace {

constexpr ScorerPlan PlanOf(size_t units, size_t lexicon_size = 1) {
  return {.units = units,
          .lexicon_size = lexicon_size,
          .rate = 0.004,
          .weight_decay = 0.2,
          .lexicon_rate = 0.2,
          .lexicon_decay = 0.05};
}

constexpr ScorerPlan kPlans[kNetParts] = {
    {.units = 32,
     .lexicon_size = 1 << 16,
     .rate = 0.004,
     .weight_decay = 0.2,
     .lexicon_rate = 0.07,
     .lexicon_decay = 0.01,
     .lexicon_inertia = 0.1},
    PlanOf(16),
    PlanOf(32, 1 << 16),
    PlanOf(16, 1 << 17),
};

// Those of a new model, where they are not format 1's.
constexpr Constants kConstants{.phrase_share = 0.2f,
                               .heading_share = 0.3f,
                               .query_weight = 1.6f,
                               .earliness = 2,
                               .least_definition = 0.8f,
                               .least_shortlist = 7,
                               .shortlist_by_sentences = 2.3f,
                               .posterior_power_by_sentences = 1,
                               .listed_figures = 0.5f,
                               .definition_by_sentences = 2.5f,
                               .definition_by_length = 1.35f,
                               .pronoun_opener = 0,
                               .connective_opener = 0.65f,
                               .section_worth = 0.5f,
                               .repeat_worth = 0.35f,
                               .added_words = 3,
                               .least_priced_words = 10,
                               .loss_power = 1,
                               .added_terms = 1};

// One example as it is drawn, and what the model makes of it.
struct Lesson {
  Lesson(const Example& example, Document text, float words,
         const NeuralModel& model, const QuestionModel& ranker)
      : document(std::move(text)),
        profile(document),
        pass(model, profile, words, Priors(ranker), /*for_training=*/true),
        ranking{.scores = pass.Posteriors()},
        pool(profile, ranking.scores,
             Shortlist(document, ranking, {document, {Budget::kWords, words}},
                       model.constants)) {
    pass.ScoreGrams(pool);
    const Overlap overlap(document);
    for (const NetPart part : {kSentenceNet, kTermNet, kBigramNet}) {
      slopes[part] = pass[part].logits;
      part == kSentenceNet ? Softmax(slopes[part]) : Sigmoid(slopes[part]);
    }
    const std::vector targets = SentenceTargets(example, document, overlap);
    AddScaled(targets.data(), -1, targets.size(), slopes[kSentenceNet].data());
    if (document.references.empty()) {
      // Nothing is known of the grams.
      slopes[kTermNet].clear();
      slopes[kBigramNet].clear();
      return;
    }
    const auto term_at = [&](uint32_t n) { return document.tokens[n].term; };
    for (size_t n = 0; n < pool.terms.size(); ++n) {
      slopes[kTermNet][n] -= overlap.Support(term_at(pool.terms[n].token));
    }
    for (size_t n = 0; n < pool.bigrams.size(); ++n) {
      const uint32_t end = pool.bigrams[n].token;
      slopes[kBigramNet][n] -= overlap.Support(term_at(end - 1), term_at(end));
    }
  }

  std::vector<float> Priors(const QuestionModel& ranker) const {
    if (document.query.empty()) return {};
    return WeighQuery(ranker, document).logits;
  }

  const Document document;
  const Profile profile;
  Pass pass;
  const Ranking ranking;
  const Pool pool;
  // Of the cross-entropy, in each part's logits.
  std::array<std::vector<float>, kNetParts> slopes;
};

class Trainer {
 public:
  Trainer(const Urn& urn, const NeuralModel* start, const QuestionModel& ranker,
          uint64_t seed)
      : urn_(urn), ranker_(ranker), random_(seed), is_new_(start == nullptr) {
    model_ = is_new_ ? NeuralModel{.constants = kConstants} : *start;
    for (int part = 0; part < kNetParts; ++part) {
      if (is_new_) {
        model_.parts[part] =
            NewScorer(LayoutOf(NetPart(part)), kPlans[part], random_);
      }
      learners_.emplace_back(model_.parts[part], kPlans[part]);
    }
  }

  std::optional<NeuralModel> Run(const Progress& progress) {
    const size_t draws = NeuralDraws(urn_);
    // A new net's features depend on the outputs of those before it, so each
    // joins once they have learned a little.
    const size_t joins[kNetParts] = {0, 0, draws / 40, draws / 20};
    int joined = is_new_ ? 0 : kNetParts;
    for (size_t draw = 0; draw < draws; ++draw) {
      if (!progress(static_cast<float>(draw) / draws)) return std::nullopt;
      while (joined < kNetParts && joins[joined] <= draw)
        Measure(NetPart(joined++));

      Draw();
      Backpropagate(joined);
      for (int part = 0; part < joined; ++part) {
        learners_[part].Step(draw, draws, is_new_);
      }
    }
    for (Learner& learner : learners_) learner.UseLexicon(true);
    return model_;
  }

 private:
  void Draw() {
    // The shares of draws without the lexicons, and also without word vectors,
    // as in another language.
    constexpr double kWithoutLexicons = 0.5, kWithoutVectors = 0.1;
    const Example& example = urn_.Draw(random_);
    Document document = Reanalyze(example.input);
    const double dropout = random_.Uniform();
    with_lexicons_ = dropout >= kWithoutLexicons;
    for (Learner& learner : learners_) learner.UseLexicon(with_lexicons_);
    if (dropout < kWithoutVectors) {
      for (Term& term : document.terms) term.vector = 0;
    }
    lesson_ = std::make_unique<Lesson>(example, std::move(document),
                                       DrawBudget(example), model_, ranker_);
  }

  // Mostly near the corpus's own. Some are of any usual size, so that the nets
  // cannot tell the kind of text by the budget.
  float DrawBudget(const Example& example) {
    constexpr double kUsualShare = 0.2, kLeastUsual = 25, kMostUsual = 300;
    const bool is_usual = random_.Uniform() < kUsualShare;
    const double point = random_.Uniform();
    const double words =
        is_usual ? kLeastUsual * std::pow(kMostUsual / kLeastUsual, point)
                 : example.words * std::exp2(point - 0.5);
    return std::max(1.0, std::round(words));
  }

  void Measure(NetPart part) {
    const auto sample = [&]() -> const Matrix& {
      Draw();
      return lesson_->pass[part].inputs;
    };
    MeasureFeatures(sample, random_, model_.parts[part].net);
  }

  // Through the first `parts` nets, from the last to the first.
  void Backpropagate(int parts) {
    // What the mean loss on the grams weighs, beside that on the sentences.
    constexpr float kGramWeight = 20;
    const Pass& pass = lesson_->pass;
    std::array<Matrix, kNetParts> hidden_slopes;
    for (int part = 0; part < parts; ++part) {
      const Matrix& hidden = pass[NetPart(part)].hidden;
      hidden_slopes[part] = Matrix::Zeros(hidden.rows() + 1, hidden.columns());
    }
    for (int index = parts; index-- > 0;) {
      const auto part = static_cast<NetPart>(index);
      const Net& net = model_.parts[part].net;
      if (net.empty()) continue;
      std::vector<float>& slopes =
          lesson_->slopes[part == kContextNet ? kSentenceNet : part];
      if (with_lexicons_) AddToLexicon(part, slopes);
      if (part >= kTermNet) {
        for (float& slope : slopes) slope *= kGramWeight / slopes.size();
      }
      if (part == kSentenceNet) SpreadMean(hidden_slopes[part]);
      const Matrix link_slopes = AddGradient(
          net, pass[part], slopes, std::move(hidden_slopes[part]),
          /*for_links=*/part != kSentenceNet, learners_[part].gradient());
      for (uint32_t row = 0;
           row < link_slopes.rows() && link_slopes.columns() > 0; ++row) {
        pass.ForEachLink(
            part, row,
            [&](NetPart from, uint32_t from_row, size_t column, size_t width) {
              if (hidden_slopes[from].columns() < width) return;
              AddScaled(link_slopes[row] + column, 1, width,
                        hidden_slopes[from][from_row]);
            });
      }
    }
  }

  void AddToLexicon(NetPart part, std::span<const float> slopes) {
    for (uint32_t row = 0; row < slopes.size(); ++row) {
      lesson_->pass.ForEachEntry(part, row, [&](uint32_t hash, float share) {
        learners_[part].AddToEntry(hash, share * slopes[row]);
      });
    }
  }

  // The last row is of the mean of the others.
  static void SpreadMean(Matrix& slopes) {
    const size_t count = slopes.rows() - 1;
    for (size_t row = 0; row < count; ++row) {
      AddScaled(slopes[count], 1.0f / count, slopes.columns(), slopes[row]);
    }
  }

  const Urn& urn_;
  const QuestionModel& ranker_;
  Random random_;
  const bool is_new_;
  NeuralModel model_;
  std::deque<Learner> learners_;  // One for each part.
  std::unique_ptr<Lesson> lesson_;
  bool with_lexicons_ = true;
};

}  // namespace

size_t NeuralDraws(const Urn& urn) {
  constexpr size_t kMost = 60'000, kLeast = 500, kForEach = 10;
  return urn.size() == 0 ? 0 : std::min(kMost, kLeast + kForEach * urn.size());
}

std::optional<NeuralModel> TrainNeural(const Urn& urn, const NeuralModel* start,
                                       const QuestionModel& ranker,
                                       uint64_t seed,
                                       const Progress& progress) {
  return Trainer(urn, start, ranker, seed).Run(progress);
}

}  // namespace pith
