#include <algorithm>

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"
#include "engine/text/analyze.h"
#include "tests/engine/methods/dense.h"

namespace pith {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

constexpr const char* kMethods[] = {"nmf", "rm",      "lsa",     "mrp",
                                    "lgp", "lexrank", "textrank"};

// Four sentences on fruit, of which the second has it all, and two on metals.
constexpr std::string_view kTwoTopics =
    "Apple and pear. Apple, pear, plum and grape. Plum and grape. Apple and "
    "plum. Zinc, iron and copper. Zinc and iron.";

Document DocumentOf(std::string_view text) {
  return Analyze({.texts = {{.text = text}}, .language = "en"}).value();
}

Ranking Rank(std::string_view spec, const Document& document) {
  const Task task{.budget = {Budget::kRatio, 1}, .explain = true};
  return MakeMethod(spec, {}).value().rank(document, task).value();
}

std::vector<uint32_t> FirstOf(std::string_view spec, std::string_view text,
                              size_t count) {
  return Largest(Rank(spec, DocumentOf(text)).scores, count);
}

// Sentences from a small vocabulary, so that many share words.
std::string AnyText() {
  const auto word = rc::gen::element<std::string>(
      "apple", "pear", "plum", "grape", "zinc", "iron", "copper", "river",
      "cloud", "stone", "horse", "piano", "the", "of");
  std::string text;
  for (int i = *rc::gen::inRange(1, 16); i > 0; --i) {
    const auto words = *rc::gen::container<std::vector<std::string>>(
        *rc::gen::inRange(1, 9), word);
    text += "The " + absl::StrJoin(words, " ") + ".\n\n";
  }
  return text;
}

Dense CountsOf(const Document& document) {
  return DenseOf(TermMatrix(document, Weighting::kNone));
}

double Sum(const Vector& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

bool Near(const std::vector<float>& actual, const Vector& expected) {
  return testing::Value(actual, Pointwise(FloatNear(2e-4), expected));
}

TEST(TermMatrix, WeighsAsThePaperDoes) {
  const Document document = DocumentOf("Plum, plums and a pear. Pear. Zinc.");
  const auto weights = [&](Weighting weighting) {
    Vector row = DenseOf(TermMatrix(document, weighting)).front();
    std::erase(row, 0);
    return row;
  };
  const auto are = [](double plum, double pear) {
    return Pointwise(DoubleNear(1e-6), {plum, pear});
  };
  const double rare = std::log(3);
  const double usual = std::log(1.5);
  EXPECT_THAT(weights(Weighting::kNone), are(2, 1));
  EXPECT_THAT(weights(Weighting::kBinary), are(1, 1));
  EXPECT_THAT(weights(Weighting::kAugmented), are(1, 0.75));
  EXPECT_THAT(weights(Weighting::kLog), are(std::log(3), std::log(2)));
  EXPECT_THAT(weights(Weighting::kOrdinary), are(2 * rare, usual));
  EXPECT_THAT(weights(Weighting::kModifiedBinary), are(rare, usual));
  EXPECT_THAT(weights(Weighting::kOrdinaryAugmented), are(rare, 0.75 * usual));
  EXPECT_THAT(weights(Weighting::kOrdinaryLog),
              are(std::log(3) * rare, std::log(2) * usual));
}

void ExpectFiniteScores(const std::string& spec, const Document& document) {
  const std::vector<float> scores = Rank(spec, document).scores;
  EXPECT_EQ(scores.size(), document.sentences.size()) << spec;
  for (const float score : scores) EXPECT_TRUE(std::isfinite(score)) << spec;
}

TEST(Unsupervised, DegenerateTextsGetFiniteScores) {
  std::string repeats;
  for (int i = 0; i < 1100; ++i) repeats += "Rain fell today. ";
  for (const std::string_view text : std::vector<std::string_view>{
           "Rain", "Rain fell on the hills.", "?!", "It is. So it was. And so?",
           "Rain. Rain.", "Rain. Snow. Hail. It is.", repeats}) {
    SCOPED_TRACE(text.substr(0, 40));
    const Document document = DocumentOf(text);
    if (document.sentences.empty()) continue;
    for (const std::string method : kMethods) {
      ExpectFiniteScores(method, document);
      if (method.ends_with("rank")) continue;
      ExpectFiniteScores(method + ":weighting=ordinary", document);
    }
  }
}

TEST(Unsupervised, TheSentenceThatSaysMostOfTheMainTopicComesFirst) {
  for (const char* method : {"nmf", "rm", "lsa", "mrp", "lgp", "textrank"}) {
    EXPECT_THAT(FirstOf(method, kTwoTopics, 1), ElementsAre(1)) << method;
  }
}

TEST(Unsupervised, TheSecondPickTurnsToTheOtherTopic) {
  for (const char* method : {"rm", "lsa", "mrp:clusters=2"}) {
    EXPECT_THAT(FirstOf(method, kTwoTopics, 2), ElementsAre(1, 4)) << method;
  }
}

TEST(Nmf, FindsPlantedTopics) {
  const Document document = DocumentOf(kTwoTopics);
  const Ranking ranking = Rank("nmf:rank=2", document);
  std::vector<std::vector<std::string>> topics;
  for (const Topic& topic : ranking.topics) {
    std::vector<std::string>& words = topics.emplace_back();
    for (const TermId term : topic.top_terms) {
      words.push_back(Spelling(document, term));
    }
    std::ranges::sort(words);
  }
  EXPECT_THAT(topics, ElementsAre(ElementsAre("apple", "grape", "pear", "plum"),
                                  ElementsAre("copper", "iron", "zinc")));
}

RC_GTEST_PROP(Nmf, TheExplanationAddsUpToTheScores, ()) {
  const std::string text = AnyText();
  const Ranking ranking = Rank("nmf:rank=3", DocumentOf(text));
  Vector sums(ranking.scores.size());
  for (size_t k = 0; k < ranking.topics.size(); ++k) {
    for (size_t i = 0; i < sums.size(); ++i) {
      sums[i] += ranking.topics[k].weight * ranking.reasons[k].values[i];
    }
  }
  RC_ASSERT(Near(ranking.scores, sums));
}

RC_GTEST_PROP(Nmf, TopicsThatDieOutOverflowNothing, ()) {
  const std::string text = AnyText();
  for (const float score :
       Rank("nmf:rank=12,iterations=2000,tolerance=0", DocumentOf(text))
           .scores) {
    RC_ASSERT(std::isfinite(score));
  }
}

TEST(Nmf, WorkPastTheHostsBoundsIsRefused) {
  const MethodContext context{
      .limits = {.max_nmf_rank = 4, .max_nmf_iterations = 50}};
  EXPECT_THAT(MakeMethod("nmf:rank=5", context).status().ToString(),
              HasSubstr("from 1 to 4"));
  EXPECT_THAT(MakeMethod("nmf:iterations=51", context).status().ToString(),
              HasSubstr("from 1 to 50"));
}

RC_GTEST_PROP(Rm, RatingLazilyKeepsTheOrder, ()) {
  const std::string text = AnyText();
  const Dense a = CountsOf(DocumentOf(text));
  Vector whole = Product(Transposed(a), Vector(a.size(), 1));
  for (const uint32_t pick : FirstOf("rm:weighting=none", text, a.size())) {
    const Vector relevance = Product(a, whole);
    const auto best = std::ranges::max_element(relevance);
    if (*best == 0) break;
    RC_ASSERT(pick == best - relevance.begin());
    for (size_t j = 0; j < whole.size(); ++j) whole[j] *= a[pick][j] == 0;
  }
}

TEST(Lgp, AWideGapEndsACluster) {
  const Ranking ranking =
      Rank("lgp:gap=1,significant=1",
           DocumentOf("Zinc and iron. Zinc and the iron. Zinc iron. Plum."));
  // 2²/3, 1²/1, 2²/2 and none, over the largest.
  EXPECT_THAT(ranking.reasons.front().values,
              Pointwise(FloatNear(1e-6), {2 / 3.0F, 0.5F, 1.0F, 0.0F}));
}

// A step of the random walk on symmetric weights.
Vector Walk(const Dense& weights, Vector ranks) {
  for (size_t i = 0; i < ranks.size(); ++i) ranks[i] /= Sum(weights[i]) + 1e-12;
  return Product(weights, ranks);
}

RC_GTEST_PROP(TextRank, EqualsPageRankOnTheWholeGraph, ()) {
  const std::string text = AnyText();
  const Document document = DocumentOf(text);
  const Dense a = CountsOf(document);
  Dense weights = Product(a, Transposed(a));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < a.size(); ++j) {
      const double lengths = Sum(a[i]) * Sum(a[j]);
      if (lengths > 1) weights[i][j] /= std::log(lengths);
    }
  }
  Vector ranks(a.size(), 1.0 / a.size());
  for (int step = 0; step < 100; ++step) {
    ranks = Walk(weights, ranks);
    const double total = 0.15 + 0.85 * Sum(ranks);
    for (double& rank : ranks) rank = (0.15 / a.size() + 0.85 * rank) / total;
  }
  RC_ASSERT(Near(Rank("textrank:tolerance=0", document).scores, ranks));
}

RC_GTEST_PROP(LexRank, EqualsThePowerMethodOnTheWholeGraph, ()) {
  const std::string text = AnyText();
  const Document document = DocumentOf(text);
  Dense by_term = Transposed(CountsOf(document));
  for (Vector& counts : by_term) {
    const double holders = counts.size() - std::ranges::count(counts, 0);
    for (double& tf : counts) tf *= std::log(counts.size() / (1 + holders));
  }
  const Dense a = Transposed(by_term);
  Dense links(a.size());
  for (size_t i = 0; i < a.size(); ++i) {
    for (const Vector& row : a) links[i].push_back(Cosine(a[i], row) > 0.1234);
  }
  Vector ranks(a.size(), 1.0 / a.size());
  for (int step = 0; step < 100; ++step) {
    ranks = Walk(links, ranks);
    const double length = std::sqrt(Inner(ranks, ranks));
    for (double& rank : ranks) rank /= length + 1e-12;
  }
  RC_ASSERT(Near(Rank("lexrank:threshold=0.1234,tolerance=0", document).scores,
                 ranks));
}

}  // namespace
}  // namespace pith
