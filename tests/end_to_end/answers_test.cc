// Corpora of questions, and the metric answers-kept.

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Answers : public ::testing::Test {
 protected:
  Outcome Import(const std::string& file, const std::string& bytes,
                 const Arguments& flags = {}) {
    return work_.Pith(
        Arguments{"corpus", "import", file, work_.Write(file, bytes)} + flags);
  }

  std::string Export(const std::string& corpus) const {
    return work_.Pith({"corpus", "export", corpus}).ok();
  }

  Outcome Evaluate(const std::string& corpus, const Arguments& flags) const {
    return work_.Pith(Arguments{"evaluate", "--corpus", corpus} + flags);
  }

  Workspace work_;
};

TEST_F(Answers, ComeTheSameFromEachUsualForm) {
  const std::string expected =
      R"({"id":"1","text":"It is in Oslo, Norway.","query":"Where?","answers":["Oslo","Norway"]})"
      "\n";
  const std::vector<std::pair<std::string, std::string>> files = {
      {"own.jsonl", expected},
      {"hub.jsonl",
       R"({"context": "It is in Oslo, Norway.", "question": "Where?", "answers": {"text": ["Oslo", "Norway"], "answer_start": [9, 15]}})"},
      {"squad.jsonl",
       R"({"context": "It is in Oslo, Norway.", "question": "Where?", "answers": [{"text": "Oslo"}, {"text": "Norway"}]})"},
      {"lines.csv",
       "\xEF\xBB\xBFQuestion;Context;Answers\r\nWhere?;It is in Oslo, "
       "Norway.;\"Oslo\r\nNorway\"\r\n"},
      {"numbered.tsv",
       "text\tquery\tAnswer 1\tAnswer 2\tAnswer 3\nIt is in Oslo, "
       "Norway.\tWhere?\tOslo\tNorway\t\n"}};
  for (const auto& [file, bytes] : files) {
    EXPECT_EQ(Import(file, bytes).err, "") << file;
    EXPECT_EQ(Export(file), expected) << file;
  }
  EXPECT_THAT(Import("odd.csv", "text,q,a\nIt is in Oslo.,Where?,Oslo\n",
                     {"--answer-column", "a"})
                  .err,
              HasSubstr("--query-column"));
  EXPECT_REFUSED(Import("nested.csv",
                        "context,answers\nIt is in Oslo.,{'text': ['Oslo']}\n"),
                 1, "JSON Lines");
}

TEST_F(Answers, ChangeNoCorpusOfSummaries) {
  Import("plain.csv", "text,summary\nIt broke. We fixed it.,Fixed.\n").ok();
  Import(
      "ticket.csv",
      "question,text,answer,summary\nWhy?,It broke. We fixed it.,Age.,Fixed.\n")
      .ok();
  EXPECT_EQ(Export("ticket.csv"), Export("plain.csv"));
  // As the first release computed it.
  EXPECT_EQ(work_.Pith(ImportTickets("tickets")).json()["checksum"].string(),
            "ebb7d014c39bebb3f586fb035fa6017647136e6f629b08b0d64effbf476f37e5");
}

TEST_F(Answers, AreScoredByDefaultWithIntervalsAndPairedTests) {
  Import(
      "q.jsonl",
      R"({"text": "A. B.", "query": "Who <won>?", "answers": ["Ann Lee", "Bo"]})"
      "\n"
      R"({"text": "A. B.", "query": "When?", "answers": ["1901"]})"
      "\n"
      R"({"text": "A. B.", "query": "Why?", "answers": ["rain"], "evidence": ["It rained.", "It froze."]})"
      "\n")
      .ok();
  const auto system = [&](const std::string& name, const Arguments& summaries) {
    std::string lines;
    for (int id = 0; const std::string& summary : summaries) {
      lines += R"({"id": )" + std::to_string(++id) + R"(, "summary": ")" +
               summary + "\"}\n";
    }
    work_.Write(name, lines);
    return "file:" + name;
  };
  const std::string poor =
      system("poor", {"Bob won.", "In 1901.", "The rain."});
  const std::string good =
      system("good", {"ANN LEE won.", "In 1901.", "It froze!"});
  const Json run =
      Evaluate("q.jsonl", {"--json", "--system", poor, good}).json();
  EXPECT_EQ(run["options"]["metrics"].text(), R"(["answers-kept"])");
  EXPECT_DOUBLE_EQ(F(run["systems"][0], "answers-kept"), 1.0 / 3);
  const Json kept = run["systems"][1]["metrics"]["answers-kept"];
  EXPECT_DOUBLE_EQ(kept["f"].number(), 2.5 / 3);
  EXPECT_EQ(kept["low"]["f"].number(), 0.5);
  EXPECT_EQ(kept["high"]["f"].number(), 1);

  // The differences 1, 0 and 0.5 have t = sqrt(3).
  const Json test = work_.Pith({"run", "compare", "1", "--json"})
                        .json()["metrics"]["answers-kept"]["f"];
  EXPECT_NEAR(test["t"].number(), 1.73205, 1e-5);
  EXPECT_THAT(work_.Pith({"run", "show", "1"}).ok(),
              AllOf(HasSubstr("0.83333"), Not(HasSubstr("precision"))));
  EXPECT_THAT(work_.Pith({"run", "report", "1"}).ok(),
              AllOf(HasSubstr("Who &lt;won&gt;?"), HasSubstr("It rained.")));
  EXPECT_THAT(work_.Pith({"run", "export", "1"}).ok(),
              AllOf(HasSubstr("words,answers-kept,summary"),
                    HasSubstr(",2,0.5,\"It froze!\"")));
}

TEST_F(Answers, CutGivesEachCaseItsOwnBudget) {
  std::string lines;
  for (const int sentences : {10, 100, 1000}) {
    std::string text;
    for (int i = 0; i < sentences; ++i)
      text += "The ferry number " + std::to_string(i) + " sailed. ";
    lines += R"({"text": ")" + text +
             R"(", "answers": ["number 0"]})"
             "\n";
  }
  Import("q.jsonl", lines).ok();
  const auto mean_words = [&](const Arguments& flags) {
    return Evaluate("q.jsonl", Arguments{"--json", "--system", "lead"} + flags)
        .json()["systems"][0]["words"]
        .number();
  };
  EXPECT_DOUBLE_EQ(mean_words({}), (30 + 50 + 300) / 3.0);
  EXPECT_DOUBLE_EQ(mean_words({"--cut", "5"}), (30 + 100 + 600) / 3.0);
  EXPECT_DOUBLE_EQ(mean_words({"--words", "10"}), 10);
}

TEST_F(Answers, WhatCannotBeScoredIsRefusedByName) {
  Import("q.jsonl",
         R"({"text": "A.", "query": "Q?", "answers": ["A"]})"
         "\n"
         R"({"id": "open", "text": "A.", "query": "Q?", "answers": []})")
      .ok();
  work_.Pith(ImportTickets("tickets")).ok();
  const Arguments lead = {"--system", "lead"};
  EXPECT_REFUSED(Evaluate("q.jsonl", lead), 1, "case \"open\"");
  EXPECT_REFUSED(Evaluate("q.jsonl", lead + Arguments{"--metric", "rouge-1"}),
                 1, "no references");
  EXPECT_REFUSED(Evaluate("q.jsonl", {"--system", "oracle"}), 1, "oracle");
  EXPECT_REFUSED(Evaluate("q.jsonl", lead + Arguments{"--cut", "0.1"}), 2,
                 "10 for a tenth");
  EXPECT_REFUSED(
      Evaluate("q.jsonl", lead + Arguments{"--cut", "5", "--words", "9"}), 2,
      "only one");
  EXPECT_REFUSED(
      Evaluate("tickets", lead + Arguments{"--metric", "answers-kept"}), 1,
      "no answers");
}

}  // namespace
}  // namespace pith::testing
