// pith rouge.

#include <string>

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class RougeCommand : public ::testing::Test {
 protected:
  Outcome Score(std::string_view candidate, std::string_view reference,
                const Arguments& flags = {}) const {
    work_.Write("c.txt", candidate);
    work_.Write("r.txt", reference);
    return work_.Pith(Arguments{"rouge", "--candidate", "c.txt", "--reference",
                                "r.txt", "--json"} +
                      flags);
  }

  Workspace work_;
};

TEST_F(RougeCommand, ScoresOtherScriptsByDefault) {
  const std::pair<const char*, const char*> unrelated[] = {
      {"市议会周二批准了新的预算方案。", "科学家在深海发现一种会发光的鱼。"},
      {"وافق المجلس على الميزانية الجديدة",
       "اكتشف العلماء سمكة مضيئة في البحر"},
      {"Совет утвердил новый бюджет.", "Учёные нашли светящуюся рыбу."}};
  for (const auto& [text, other] : unrelated) {
    const Json same = Score(text, text).json();
    const Json different = Score(text, other).json();
    for (const char* metric : {"rouge-1", "rouge-2", "rouge-l"}) {
      EXPECT_EQ(F(same, metric), 1) << text;
      EXPECT_LT(F(different, metric), 0.05) << text;
    }
  }
}

TEST_F(RougeCommand, EveryFlagReachesTheScorer) {
  const auto f = [&](const Arguments& flags) {
    return F(Score("the cats ran far", "the cat", flags).json());
  };
  EXPECT_EQ(f({}), 0.33333);
  EXPECT_EQ(f({"--mode", "rouge-score"}), 1.0 / 3);
  EXPECT_EQ(f({"--stem"}), 0.66667);
  EXPECT_EQ(f({"--stop-words"}), 0);
  EXPECT_EQ(f({"--limit-words", "2"}), 0.5);
  EXPECT_EQ(f({"--limit-bytes", "7"}), 1);
  EXPECT_EQ(f({"--alpha", "1"}), 0.25);
  EXPECT_EQ(f({"--reference", "c.txt", "--combine", "best"}), 1);
  EXPECT_EQ(
      F(Score("chevaux", "cheval", {"--stem", "--language", "fr"}).json()), 1);
}

TEST_F(RougeCommand, AWrongFlagIsAWrongCall) {
  EXPECT_REFUSED(Score("a", "a", {"--metric", "bleu"}), 2, "unknown metric");
  EXPECT_REFUSED(Score("a", "a", {"--metric", "sentence-recall"}), 2,
                 "evaluation");
  EXPECT_REFUSED(Score("a", "a", {"--alpha", "2"}), 2, "alpha");
  EXPECT_REFUSED(Score("a", "a", {"--limit-words", "1", "--limit-bytes", "1"}),
                 2, "only one");
  EXPECT_REFUSED(Score("a", "a", {"--mode", "rouge-score", "--stop-words"}), 2,
                 "has no");
  EXPECT_REFUSED(work_.Pith({"rouge", "--candidate", "c.txt"}), 2,
                 "--reference");
}

TEST_F(RougeCommand, ABlankLineDoesNotShiftTheLinesAfterIt) {
  const auto lines =
      JsonLines(Score("\uFEFFa\r\n\r\nc\r\n\r\n", "a\rb\rc", {"--lines"}).ok());
  ASSERT_EQ(lines.size(), 3);
  EXPECT_THAT((std::vector{F(lines[0]), F(lines[1]), F(lines[2])}),
              ElementsAre(1, 0, 1));
}

TEST_F(RougeCommand, FilesOfUnequalLengthGetNoScores) {
  const Outcome outcome = Score("a\nb\n", "a\nb\nc\n", {"--lines"});
  EXPECT_TRUE(outcome.Refused(1, "c.txt ends at line 2 and r.txt at line 3"))
      << outcome;
  EXPECT_EQ(outcome.out, "");
}

TEST_F(RougeCommand, ABadLineSpoilsNeitherTheOthersNorTheMean) {
  work_.Write("p.jsonl", R"({"id": "a", "candidate": "x", "references": ["x"]}
{"id": "b", "references": ["x"]}
{"id": "c", "candidate": "x", "references": []}
not JSON
{"id": "d", "candidate": "", "references": ["x"]})");
  const Outcome each = work_.Pith({"rouge", "--jsonl", "p.jsonl"});
  EXPECT_EQ(each.status, 1);
  const auto lines = JsonLines(each.out);
  ASSERT_EQ(lines.size(), 5);
  EXPECT_THAT(lines[1]["error"].string(), HasSubstr("no candidate"));
  EXPECT_THAT(lines[2]["error"].string(), HasSubstr("no references"));
  EXPECT_EQ(F(lines[4]), 0);

  const Outcome mean =
      work_.Pith({"rouge", "--jsonl", "p.jsonl", "--mean", "--json"});
  EXPECT_EQ(mean.status, 1);
  EXPECT_EQ(JsonLines(mean.out).at(3)["cases"].integer(), 2);
  EXPECT_EQ(F(JsonLines(mean.out).at(3)), 0.5);
}

TEST_F(RougeCommand, PerlsAverageEqualsWhatTheScriptPrints) {
  const std::string folder = SourcePath("tests/engine/rouge/goldens/");
  const Json golden =
      JsonLines(ReadFile(folder + "perl-1.5.5-corpus.jsonl")).back();
  const std::string count = golden["first"].text();
  work_.Write("p.jsonl",
              work_.Run({"head", "-n", count, folder + "pairs.jsonl"}).ok());
  ASSERT_EQ(golden["options"].string(), "-m");
  const Json printed = work_
                           .Pith({"rouge", "--jsonl", "p.jsonl", "--mean",
                                  "--mode", "perl", "--stem", "--json"})
                           .json()["metrics"]["rouge-l"]["perl"];
  for (const char* figure : {"mean", "low", "high"}) {
    EXPECT_EQ(printed[figure]["recall"].number(),
              golden["scores"]["ROUGE-L"][figure][0].number());
  }
}

}  // namespace
}  // namespace pith::testing
