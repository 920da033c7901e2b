#include "pith/rouge.h"

#include <array>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace pith {
namespace {

using ::testing::HasSubstr;

double SummaryLevelF(std::string_view candidate, std::string_view reference,
                     bool split) {
  return RougeScorer::Create({.mode = rouge::Mode::kRougeScore,
                              .metrics = {"ROUGE-Lsum"},
                              .split_summaries = split})
      ->Compare(candidate, std::array{reference})
      ->front()
      .f;
}

TEST(RougeScorer, SplitSummariesFindsSentencesByPunctuationAlone) {
  constexpr std::string_view kReference = "Dr. Lee left. Fares rise in May.";
  constexpr std::string_view kSwapped = "Fares rise in May. Dr. Lee left.";
  EXPECT_DOUBLE_EQ(SummaryLevelF(kSwapped, kReference, false), 4.0 / 7);
  EXPECT_EQ(SummaryLevelF(kSwapped, kReference, true), 1);
  EXPECT_EQ(SummaryLevelF("c d\na b", "a b c d", false), 1);
  EXPECT_EQ(SummaryLevelF("c d\na b", "a b c d", true), 0.5);
  EXPECT_EQ(SummaryLevelF(" ... ", "", true), 0);
}

TEST(RougeScorer, RefusesWrongOptionsAndBytes) {
  EXPECT_THAT(RougeScorer::Create({.metrics = {"bleu"}}).status().ToString(),
              HasSubstr("unknown metric"));
  EXPECT_THAT(RougeScorer::Create({.alpha = 2}).status().ToString(),
              HasSubstr("alpha"));
  constexpr std::array<std::string_view, 1> kCut = {"caf\xc3"};
  EXPECT_THAT(RougeScorer::Create({})->Compare("a", kCut).status().ToString(),
              HasSubstr("UTF-8"));
}

}  // namespace
}  // namespace pith
