#include "engine/rouge/answers.h"

#include <rapidcheck.h>

#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace pith::rouge {
namespace {

using Texts = std::vector<std::string_view>;

bool Keeps(std::string_view summary, std::string_view answer) {
  return AnswersKept(summary, Texts{answer}, {}) == 1;
}

TEST(AnswersKept, MatchesWholeWordsInAnyCaseAndPunctuation) {
  EXPECT_TRUE(
      Keeps("It went to Wilhelm\nRÖNTGEN, in 1901.", "wilhelm Röntgen"));
  EXPECT_TRUE(Keeps("The U.S. Navy won.", "U S navy!"));
  EXPECT_FALSE(Keeps("It was in 19012.", "1901"));
  EXPECT_FALSE(Keeps("A party began.", "art"));
  EXPECT_FALSE(Keeps("York is new.", "New York"));
}

TEST(AnswersKept, NeedsNoSpacesInScriptsThatHaveNone) {
  EXPECT_TRUE(Keeps("剧院从1870年运营到1939年。", "1870年"));
  EXPECT_TRUE(Keeps("他住在北京市中心。", "北京"));
  EXPECT_FALSE(Keeps("他住在北京市中心。", "南京"));
}

TEST(AnswersKept, AnswerWithoutWordsIsNotKeptByEverySummary) {
  EXPECT_TRUE(Keeps("The sign is %.", "%"));
  EXPECT_FALSE(Keeps("There is no sign.", "%"));
  EXPECT_FALSE(Keeps("", " "));
}

TEST(AnswersKept, OneAnswerIsEnoughButEvidenceCountsByShare) {
  const Texts answers = {"Paris", "Lyon"};
  EXPECT_EQ(AnswersKept("He left Lyon.", answers, {}), 1);
  EXPECT_EQ(AnswersKept("He left Lyon.", answers,
                        Texts{"He left Lyon.", "Lyon is in France."}),
            0.5);
  EXPECT_EQ(AnswersKept("He left Lyon.", answers, Texts{"He came."}), 0);
}

TEST(AnswersKept, MoreSentencesNeverLoseAnAnswer) {
  EXPECT_TRUE(rc::check([](const std::string& before, const std::string& answer,
                           const std::string& after) {
    RC_ASSERT(Keeps(before + "\nx" + answer + "\n" + after, "x" + answer));
  }));
}

TEST(WordsAtCut, HasAFloorAndCountsOnlyTheStartOfALongText) {
  EXPECT_EQ(WordsAtCut(1999, 10), 199);
  EXPECT_EQ(WordsAtCut(100, 10), 30);
  EXPECT_EQ(WordsAtCut(50'000, 20), 150);
}

}  // namespace
}  // namespace pith::rouge
