// pith evaluate and pith run.
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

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

TEST_F(Evaluation, TheReportsChallengerIsTheBestByTheMeasureThatItShows) {
  Import(
      "chosen",
      R"({"id": "c0", "text": "Ann came. Bob left. Cy sat. Di ran. Ed hid. Fi won. Gus fell. Hal slept.", "extract": ["Bob left.", "Cy sat."]})");
  Predict("precise.jsonl", "Bob left.");
  Predict("whole.jsonl",
          "Bob left. Cy sat. Di ran. Ed hid. Fi won. Gus fell. Hal slept.");
  const Json run = Evaluate({"lead", "file:precise.jsonl", "file:whole.jsonl",
                             "--sentences", "8", "--metric", "sentence-recall"},
                            "chosen")
                       .json();
  const auto f = [&](int system) {
    return run["systems"][system]["metrics"]["sentence-recall"]["f"].number();
  };
  ASSERT_GT(f(1), f(2));
  EXPECT_THAT(work_.Pith({"run", "report", run["id"].string()}).ok(),
              HasSubstr("<h2>file:whole.jsonl against lead</h2>"));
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
