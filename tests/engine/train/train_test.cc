#include "engine/train/train.h"

#include <cmath>
#include <random>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/methods/chain.h"
#include "engine/methods/classic/features.h"
#include "engine/methods/neural/rank.h"
#include "engine/model/built_in.h"
#include "engine/select/select.h"
#include "engine/train/classic.h"
#include "engine/train/labels.h"
#include "tests/engine/text/reading.h"
#include "tests/engine/train/toy.h"

namespace pith {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<double> BruteForcePosteriors(const Chain& chain,
                                         std::span<const double> ratios) {
  std::vector<double> in(ratios.size());
  double total = 0;
  for (size_t path = 0; path < size_t{1} << ratios.size(); ++path) {
    double weight = 1;
    for (size_t i = 0; i < ratios.size(); ++i) {
      const double p = i == 0                ? chain.start
                       : path >> (i - 1) & 1 ? chain.stay
                                             : chain.enter;
      weight *= path >> i & 1 ? p * ratios[i] : 1 - p;
    }
    total += weight;
    for (size_t i = 0; i < ratios.size(); ++i)
      in[i] += (path >> i & 1) * weight;
  }
  for (double& share : in) share /= total;
  return in;
}

TEST(Chain, PosteriorsEqualTheSumOverAllPathsOfEachSource) {
  Random random(1);
  const auto probability = [&] { return 0.01 + 0.98 * random.Uniform(); };
  for (int trial = 0; trial < 200; ++trial) {
    const Chain chain{probability(), probability(), probability()};
    const uint32_t first = 1 + random.Below(9), second = random.Below(9);
    const Source sources[] = {
        {.first_sentence = 0, .sentence_count = first},
        {.first_sentence = first, .sentence_count = second}};
    std::vector<double> ratios(first + second);
    for (double& ratio : ratios) ratio = std::exp(random.Spread(3));

    const std::vector<float> posteriors = Posteriors(chain, sources, ratios);
    for (const Source& source : sources) {
      const std::vector<double> expected = BruteForcePosteriors(
          chain, std::span(ratios).subspan(source.first_sentence,
                                           source.sentence_count));
      for (size_t n = 0; n < expected.size(); ++n) {
        ASSERT_NEAR(posteriors[source.first_sentence + n], expected[n], 1e-6);
      }
    }
  }
}

TEST(Chain, StaysFiniteOnAHundredThousandExtremeSentences) {
  Random random(1);
  std::vector<double> ratios(100'000);
  for (double& ratio : ratios) ratio = random.Below(2) ? 1e100 : 1e-100;
  const Source source{.sentence_count = 100'000};
  const std::vector<float> posteriors =
      Posteriors({0.3, 0.9, 0.01}, {&source, 1}, ratios);
  for (size_t i = 0; i < ratios.size(); ++i)
    ASSERT_EQ(posteriors[i], ratios[i] > 1 ? 1 : 0);
}

TEST(ClassicFeatures, FollowThePapersDefinitions) {
  const Document document =
      Analyze({.texts = {{.text = "The mayor met Ada in Leeds. The mayor "
                                  "bought 12 trams.\n\nTrams hum.",
                          .title = "Trams for Leeds"}},
               .language = "en"})
          .value();
  const std::vector<Reason> features = ClassicFeatures(document);
  const auto near = [](float a, float b, float c) {
    return ::testing::Pointwise(::testing::FloatEq(), {a, b, c});
  };
  EXPECT_THAT(features[0].values, near(1, 2.f / 3, 1.f / 3));
  // The keywords: mayor met ada leeds, mayor bought 12 tram, tram hum.
  EXPECT_THAT(features[1].values, near(1.f / 8, 2.f / 8, 1.f / 8));
  EXPECT_THAT(features[2].values, near(1.f / 5, 1.f / 5, 1.f / 3));
  EXPECT_THAT(features[3].values, near(2.f / 6, 0, 0));
  EXPECT_THAT(features[4].values, near(0, 1.f / 5, 0));
  EXPECT_THAT(features[5].values, near(18.f / 13, 15.f / 13, 6.f / 13));
  EXPECT_THAT(ClassicFeatures(document, PositionScope::kParagraph)[0].values,
              near(1, 0.5, 1));
}

// Each feature is its state's mean, plus its own noise and noise that all
// share.
TEST(ClassicTrainer, RecoversAKnownModelFromSamples) {
  constexpr Chain kChain{.start = 0.7, .stay = 0.5, .enter = 0.1};
  constexpr uint32_t kLength = 20;
  std::mt19937 engine(1);
  std::normal_distribution<float> noise;
  ClassicTrainer trainer;
  for (int text = 0; text < 3000; ++text) {
    std::vector<Reason> features(kClassicFeatureCount);
    std::vector<uint32_t> labels;
    for (double p = kChain.start; features[0].values.size() < kLength;) {
      const bool in = std::bernoulli_distribution(p)(engine);
      if (in) labels.push_back(features[0].values.size());
      const float shared = noise(engine) / 2;
      for (size_t f = 0; f < features.size(); ++f) {
        features[f].values.push_back((in ? f : -1.0f) + shared + noise(engine));
      }
      p = in ? kChain.stay : kChain.enter;
    }
    const Source source{.sentence_count = kLength};
    trainer.Add({&source, 1}, features, labels);
  }

  const ClassicModel model = trainer.Fit();
  EXPECT_NEAR(model.chain.start, kChain.start, 0.03);
  EXPECT_NEAR(model.chain.stay, kChain.stay, 0.02);
  EXPECT_NEAR(model.chain.enter, kChain.enter, 0.01);
  for (size_t a = 0; a < kClassicFeatureCount; ++a) {
    EXPECT_NEAR(model.mean_in[a], a, 0.04);
    EXPECT_NEAR(model.mean_out[a], -1, 0.04);
    for (size_t b = 0; b < kClassicFeatureCount; ++b) {
      EXPECT_NEAR(model.covariance[a][b], a == b ? 1.25 : 0.25, 0.04);
    }
  }
}

std::vector<uint32_t> Chosen(const Parameters& model, const Document& document,
                             const Budget& budget) {
  const Selection selection = Select(
      document, Rank(std::get<NeuralModel>(model.kind), document, {budget}),
      {document, budget});
  std::vector<uint32_t> chosen;
  chosen.reserve(selection.picks.size());
  for (const Pick& pick : selection.picks) chosen.push_back(pick.sentence);
  return chosen;
}

TEST(Train, NeuralModelLearnsAHouseStyle) {
  const Parameters model = Train(ToyCorpus(100).examples, {}).value();
  EXPECT_EQ(CheckParameters(model), absl::OkStatus());
  const ToyCorpus unseen(50, 2);
  int right = 0;
  for (const Example& example : unseen.examples) {
    right += Chosen(model, Reanalyze(example.input),
                    {Budget::kWords, kToyWords}) == example.labels;
  }
  EXPECT_GE(right, 48);
}

TEST(Train, GoesOnFromTheDefaultAndKeepsItsRanker) {
  const Parameters& start = DefaultParameters();
  const Parameters model =
      Train(ToyCorpus(40).examples, {.start = &start}).value();
  for (const ToyCorpus unseen(20, 2);
       const Example& example : unseen.examples) {
    EXPECT_EQ(Chosen(model, Reanalyze(example.input), {Budget::kSentences, 1}),
              example.labels);
  }
  EXPECT_EQ(model.question.value().answer.net.hidden_weights,
            RankerOf(&start).answer.net.hidden_weights);
}

TEST(Train, GoesOnFromAModelOfFormatOne) {
  const Model old = Model::BuiltIn("default@1").value();
  const Parameters model =
      Train(ToyCorpus(40).examples, {.start = &old.loaded->parameters}).value();
  EXPECT_EQ(CheckParameters(model), absl::OkStatus());
  for (const ToyCorpus unseen(20, 2);
       const Example& example : unseen.examples) {
    EXPECT_EQ(Chosen(model, Reanalyze(example.input), {Budget::kSentences, 1}),
              example.labels);
  }
}

TEST(Label, TakesTheStartOfAVeryLongCase) {
  const std::string text =
      "The dam held. " + Repeat("We go on. ", 50'000) + "It broke.";
  Example example{.input = {.texts = {{text}}}, .words = 10};
  ASSERT_EQ(Label({.extract = {"The dam held.", "It broke."}}, {}, example),
            absl::OkStatus());
  EXPECT_THAT(example.labels, ElementsAre(0));
  EXPECT_THAT(example.sentences,
              ::testing::AllOf(::testing::Gt(5'000), ::testing::Le(10'000)));
}

TEST(Train, GivesTheSameWeightsForTheSameSeedOnly) {
  const ToyCorpus corpus(20);
  const auto last_weights = [&](uint64_t seed) {
    const Parameters model = Train(corpus.examples, {.seed = seed}).value();
    return std::get<NeuralModel>(model.kind)
        .parts[kBigramNet]
        .net.hidden_weights;
  };
  EXPECT_EQ(last_weights(1), last_weights(1));
  EXPECT_NE(last_weights(1), last_weights(2));
}

TEST(Train, LearnsFromExtractsWithoutReferences) {
  ToyCorpus corpus(60);
  for (Example& example : corpus.examples) example.input.references.clear();
  const Parameters model = Train(corpus.examples, {}).value();
  const ToyCorpus unseen(20, 2);
  for (const Example& example : unseen.examples) {
    EXPECT_EQ(Chosen(model, Reanalyze(example.input), {Budget::kSentences, 1}),
              example.labels);
  }
}

TEST(Train, ClassicModelSurvivesConstantFeatures) {
  const Parameters model =
      Train(ToyCorpus(20).examples, {.kind = ModelKind::kClassic}).value();
  EXPECT_EQ(CheckParameters(model), absl::OkStatus());
}

TEST(Train, RefusesLabelsOfOneClass) {
  ToyCorpus corpus(1);
  corpus.examples[0].labels.clear();
  EXPECT_THAT(Train(corpus.examples, {}).status().ToString(),
              HasSubstr("no sentence is in a summary"));
  corpus.examples[0].labels = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  EXPECT_THAT(Train(corpus.examples, {}).status().ToString(),
              HasSubstr("every sentence is in a summary"));
}

TEST(Train, StopsWhenProgressSaysSo) {
  const TrainOptions options{
      .progress = [](double done) { return done < 0.5; }};
  EXPECT_TRUE(
      absl::IsCancelled(Train(ToyCorpus(20).examples, options).status()));
}

TEST(CheckParameters, NamesTheFieldThatIsBroken) {
  const Parameters sound = Train(ToyCorpus(5).examples, {}).value();
  const auto fault_after = [&](auto damage) {
    Parameters model = sound;
    damage(std::get<NeuralModel>(model.kind));
    return CheckParameters(model).ToString();
  };
  EXPECT_THAT(fault_after([](auto& m) {
                m.parts[kTermNet].net.scale[3] = std::nanf("");
              }),
              HasSubstr("term.scale"));
  EXPECT_THAT(fault_after([](auto& m) {
                m.parts[kSentenceNet].net.hidden_weights.pop_back();
              }),
              HasSubstr("sentence.hidden_weights"));
  EXPECT_THAT(
      fault_after([](auto& m) { m.parts[kBigramNet].lexicon.weights.clear(); }),
      HasSubstr("bigram.lexicon"));
  EXPECT_THAT(
      CheckParameters({ClassicModel{.chain = {0.5, 0.5, 0.5}}}).ToString(),
      HasSubstr("positive definite"));
}

TEST(LabelSentences, TakesThoseThatTheExtractCoversByOverHalf) {
  const Document document = DocumentOf(
      "The dam held all night. The town slept through it. Nobody was hurt.");
  const std::vector<std::string> extract = {"held all night. The town",
                                            "Nobody was hurt."};
  EXPECT_THAT(LabelSentences(document, extract, {}).value(), ElementsAre(0, 2));
  const std::vector<std::string> absent = {"The dam broke."};
  EXPECT_THAT(LabelSentences(document, absent, {}).status().ToString(),
              HasSubstr("\"The dam broke.\" is not in the text"));
}

TEST(LabelSentences, OracleStopsWhenNoSentenceRaisesTheScore) {
  const Document document =
      Analyze(
          {.texts = {{.text = "Rain fell on the hills. The river rose fast. "
                              "The river rose "
                              "by the old mill again. Two bridges were shut."}},
           .references = {"The river rose fast and two bridges were shut."}})
          .value();
  EXPECT_THAT(LabelSentences(document, {}, {Budget::kWords, 100}).value(),
              ElementsAre(1, 3));
  EXPECT_THAT(LabelSentences(document, {}, {Budget::kWords, 7}).value(),
              ElementsAre(1));
}

}  // namespace
}  // namespace pith
