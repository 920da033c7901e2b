// pith rouge, pith evaluate and pith run.
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Arguments operator+(Arguments first, const Arguments& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

double F(const Json& scores, std::string_view metric = "rouge-1") {
  return scores["metrics"][metric]["f"].number();
}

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
  EXPECT_TRUE(outcome.Refused(1, "c.txt has 2 lines and r.txt has 3"))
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

// In each case the reference is the second sentence, which `lead` misses.
class Evaluation : public ::testing::Test {
 protected:
  static std::string Wanted(int i) {
    return fmt::format("The council approved budget number {} for schools.", i);
  }

  Evaluation() {
    std::string lines;
    for (int i = 0; i < 12; ++i) {
      lines += fmt::format(
          R"({{"id": "c{}", "references": ["{}"], "text": "Rain fell on {:a<{}} )"
          R"(street{}. {} Nobody else spoke at all. Dinner was late again."}})"
          "\n",
          i, Wanted(i), "", i + 1, i % 3 == 0 ? " near the schools" : "",
          Wanted(i));
    }
    Import("news", lines);
  }

  void Import(const std::string& name, std::string_view lines) const {
    work_.Pith({"corpus", "import", name, work_.Write("in.jsonl", lines)}).ok();
  }

  Outcome Evaluate(const Arguments& arguments,
                   const std::string& corpus = "news") const {
    return work_.Pith(
        Arguments{"evaluate", "--json", "--corpus", corpus, "--system"} +
        arguments);
  }

  // Gives the first `count` cases the same summary.
  void Predict(const std::string& file, std::string_view summary,
               int count = 12) const {
    std::string lines;
    while (count-- > 0)
      lines += fmt::format(R"({{"id": "c{}", "summary": "{}"}})"
                           "\n",
                           count, summary);
    work_.Write(file, lines);
  }

  std::string StateOf(const std::string& id) const {
    return work_.Pith({"run", "show", id, "--json"}).json()["state"].string();
  }

  // Starts a run that takes minutes.
  std::string StartSlowRun(const Daemon& daemon) const {
    std::string words;
    for (int i = 0; i < 6000; ++i) words += "ab ";
    std::string lines;
    for (int i = 0; i < 300; ++i) {
      lines += fmt::format(R"({{"text": "{0}", "references": ["{0}{0}"]}})"
                           "\n",
                           words);
    }
    Import("slow", lines);
    std::string id = daemon
                         .Pith({"evaluate", "--corpus", "slow", "--system",
                                "lead", "--sentences", "99", "--metric",
                                "rouge-w", "rouge-s", "--detach", "--json"})
                         .json()["id"]
                         .string();
    Await("the run's start",
          [&] { return StateOf(id) == "JOB_STATE_RUNNING"; });
    return id;
  }

  Workspace work_;
};

TEST_F(Evaluation, ARunSurvivesTheDaemonsDeathAndItsCorpus) {
  Daemon daemon(work_);
  daemon.Pith({"corpus", "import", "again", "in.jsonl"}).ok();
  const Json run = daemon
                       .Pith({"evaluate", "--corpus", "again", "--system",
                              "oracle", "lead", "--json"})
                       .json();
  const std::string id = run["id"].string();
  const std::string rows = daemon.Pith({"run", "export", id}).ok();
  EXPECT_EQ(run["systems"][0]["system"].string(), "oracle");
  EXPECT_EQ(run["systems"][0]["cases"].integer(), 12);
  EXPECT_EQ(F(run["systems"][0]), 1);
  EXPECT_LT(F(run["systems"][1]), 0.3);

  daemon.Stop(SIGKILL);
  daemon.Start();
  daemon.Pith({"corpus", "delete", "again"}).ok();
  EXPECT_EQ(daemon.Pith({"run", "show", id, "--json"}).json(), run);
  EXPECT_EQ(daemon.Pith({"run", "export", id}).ok(), rows);
  daemon.Pith({"run", "delete", id}).ok();
  EXPECT_REFUSED(daemon.Pith({"run", "show", id}), 1, id);
  EXPECT_EQ(daemon.Pith({"run", "list", "--json"}).json()["runs"].size(), 0);
}

TEST_F(Evaluation, AResumedRunKeepsTheModelThatItsAliasFirstMeant) {
  for (int i = 0; i < 2; ++i) {
    work_.Pith({"train", "own", "--corpus", "news", "--kind", "classic"}).ok();
  }
  work_.Pith({"model", "alias", "own@prod", "own@1"}).ok();
  Daemon daemon(work_, {"--max-jobs", "1"});
  const std::string slow = StartSlowRun(daemon);
  const std::string id = daemon
                             .Pith({"evaluate", "--corpus", "news", "--system",
                                    "hmm:model=own@prod", "--detach", "--json"})
                             .json()["id"]
                             .string();
  daemon.Stop(SIGKILL);
  EXPECT_EQ(StateOf(slow), "JOB_STATE_INTERRUPTED");
  EXPECT_EQ(StateOf(id), "JOB_STATE_INTERRUPTED");
  EXPECT_REFUSED(work_.Pith({"run", "export", slow}), 1, "interrupted");
  work_.Pith({"model", "alias", "own@prod", "own@2"}).ok();

  daemon.Start();
  daemon.Pith({"run", "cancel", slow}).ok();
  const Json system =
      daemon.Pith({"run", "watch", id, "--json"}).json()["systems"][0];
  EXPECT_EQ(system["model"].string(), "own@1");
  EXPECT_EQ(system["cases"].integer(), 12);
  EXPECT_EQ(system["trained_cases"].integer(), 12);
  EXPECT_REFUSED(daemon.Pith({"run", "watch", slow}), 1, "cancelled");
}

TEST_F(Evaluation, ACasesQueryFormatAndDocumentsReachTheMethod) {
  Import(
      "mixed",
      R"({"text": "Cats sleep all day. Cats like fish. Cats hunt. Taxes rose sharply.", "query": "taxes", "references": ["Taxes rose sharply."]}
{"text": "<nav>Home</nav><p>Dogs <b>bark</b>.</p>", "format": "html", "references": ["Dogs bark."]}
{"documents": [{"text": ""}, {"text": "Birds sing."}], "references": ["Birds sing."]}
{"text": "Les chevaux.", "language": "fr", "references": ["les cheval"]})");
  EXPECT_EQ(F(Evaluate({"lexrank", "--sentences", "1", "--stem"}, "mixed")
                  .json()["systems"][0]),
            1);
}

TEST_F(Evaluation, SentenceRecallCountsTheChosenSentences) {
  Import(
      "chosen",
      R"({"id": "c0", "text": "Ann came. Bob left. Cy sat. Di ran.", "extract": ["Bob left.", "Cy sat.", "Di ran."]})");
  Predict("p.jsonl", "Di ran. So did Bob.");
  const Json systems = Evaluate({"lead", "file:p.jsonl", "--sentences", "3",
                                 "--metric", "sentence-recall", "rouge-1"},
                                "chosen")
                           .json()["systems"];
  EXPECT_EQ(systems[0]["metrics"]["sentence-recall"]["recall"].number(),
            0.66667);
  EXPECT_EQ(systems[1]["metrics"]["sentence-recall"]["recall"].number(),
            0.33333);
  EXPECT_EQ(systems[1]["metrics"]["rouge-1"]["recall"].number(), 0.5);
}

TEST_F(Evaluation, AMissingPredictionIsNotScoredAsZero) {
  Predict("p.jsonl", "x", 11);
  EXPECT_REFUSED(Evaluate({"file:p.jsonl"}), 1, "c11");
  work_.Write("p.jsonl",
              work_.Read("p.jsonl") + R"({"id": "c3", "summary": ""})");
  EXPECT_REFUSED(Evaluate({"file:p.jsonl"}), 1,
                 "p.jsonl:12: the id \"c3\" comes twice");
}

TEST_F(Evaluation, AWrongRequestStoresNoRun) {
  EXPECT_REFUSED(Evaluate({"magic"}), 2, "unknown method");
  EXPECT_REFUSED(Evaluate({"lead", "lead"}), 2, "twice");
  EXPECT_REFUSED(Evaluate({"lead", "--words", "0"}), 2, "budget");
  EXPECT_REFUSED(Evaluate({"hmm:model=none"}), 1, "none");
  EXPECT_REFUSED(Evaluate({"lead"}, "absent"), 1, "absent");
  EXPECT_EQ(work_.Pith({"run", "list", "--json"}).json()["runs"].size(), 0);
}

TEST_F(Evaluation, ComparisonAgreesWithScipyAcrossRuns) {
  const auto run = [&](const std::string& summary) {
    Predict("p.jsonl", summary);
    return Evaluate({"file:p.jsonl", "--mode", "rouge-score"})
        .json()["id"]
        .string();
  };
  const Json recall =
      work_.Pith({"run", "compare", run("0"), run("0 1 2 3 4"), "--json"})
          .json()["metrics"]["rouge-1"]["recall"];
  // ttest_rel([1/8] * 5 + [0] * 7, [1/8] + [0] * 11)
  EXPECT_NEAR(recall["t"].number(), 2.345207879912, 1e-9);
  EXPECT_NEAR(recall["p"].number(), 0.038814091823, 1e-9);
  EXPECT_NEAR(recall["low"].number(), 0.002562365598, 1e-9);
}

TEST_F(Evaluation, RunsScoredDifferentlyAreNotCompared) {
  const std::string plain = Evaluate({"lead"}).json()["id"].string();
  const std::string stemmed =
      Evaluate({"lead", "--stem"}).json()["id"].string();
  EXPECT_REFUSED(work_.Pith({"run", "compare", plain, stemmed}), 1,
                 "different options");
}

TEST_F(Evaluation, SummariesStayTextInTheReportAndTheSpreadsheet) {
  Predict("<i>.jsonl", R"(=SUM(A1) \"<script>x</script> council)");
  const std::string id =
      Evaluate({"lead", "file:<i>.jsonl"}).json()["id"].string();
  const std::string page = work_.Pith({"run", "report", id}).ok();
  EXPECT_THAT(page, HasSubstr("&quot;&lt;script&gt;x"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, Not(HasSubstr("<i>")));
  EXPECT_THAT(work_.Pith({"run", "export", id}).ok(),
              HasSubstr(R"(,"'=SUM(A1) ""<script>x</script> council")"));
}

}  // namespace
}  // namespace pith::testing
