#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;

TEST(ManyAtOnce, ResultsKeepTheirOrderOnAnyNumberOfThreads) {
  const Workspace work;
  std::string lines;
  for (int i = 0; i < 5000; ++i) {
    lines += fmt::format(R"({{"id": {0}, "text": "Bus {0} is late.{1:{2}}"}})"
                         "\n",
                         i, "", i % 700 == 0 ? 300'000 : 1);
  }
  work.Write("a.jsonl", lines);
  const std::string alone =
      work.Pith({"summarize", "--jsonl", "a.jsonl", "--threads", "1"}).ok();
  EXPECT_TRUE(
      work.Pith({"summarize", "--jsonl", "a.jsonl", "--threads", "7"}).ok() ==
      alone);
  const std::vector<Json> results = JsonLines(alone);
  ASSERT_EQ(results.size(), 5000);
  for (int i = 0; i < 5000; i += 97) {
    EXPECT_EQ(results[i]["id"].string(), std::to_string(i));
    EXPECT_EQ(results[i]["summary"].string(),
              fmt::format("Bus {} is late.", i));
  }
}

TEST(ManyAtOnce, ABadLineGetsAnErrorAndTheRestGoOn) {
  const Outcome outcome = Workspace().Pith(
      {"summarize", "--jsonl", "-"},
      {.input = "\uFEFF"
                R"({"id": "a", "text": "Fine."})"
                "\r\n\r\n"
                "not JSON\n"
                R"({"id": "c", "text": "Fine.", "budget": {"words": 0}})"
                "\n"
                R"({"id": "d", "article": "Under another key."})"
                "\n"
                "{\"id\": \"e\", \"text\": \"caf\xe9\"}\n"
                R"({"id": "f", "text": "Also fine.", "method": "POST"})"});
  EXPECT_TRUE(outcome.Refused(1, "4 of 6 lines")) << outcome;
  const std::vector<Json> results = JsonLines(outcome.out);
  ASSERT_EQ(results.size(), 6);
  EXPECT_EQ(results[0]["summary"].string(), "Fine.");
  EXPECT_THAT(results[1]["error"].string(),
              HasSubstr("line 3: not a JSON object"));
  EXPECT_EQ(results[2].keys(), Arguments({"id", "error"}));
  EXPECT_EQ(results[3]["id"].string(), "d");
  EXPECT_THAT(results[3]["error"].string(), HasSubstr(R"("text" is missing)"));
  EXPECT_THAT(results[4]["error"].string(), HasSubstr("--encoding"));
  EXPECT_EQ(results[5]["summary"].string(), "Also fine.");
}

TEST(ManyAtOnce, ALinesFieldsOverrideTheFlags) {
  const std::string text =
      R"("text": "<p>One is first. Two is next. Three is last.</p>")";
  const auto results = JsonLines(
      Workspace()
          .Pith({"summarize", "--jsonl", "-", "--method", "lead", "--sentences",
                 "1", "--format", "html"},
                {.input = fmt::format(
                     "{{{0}}}\n"
                     R"({{{0}, "budget": {{"words": 6}}, "format": "text"}})",
                     text)})
          .ok());
  EXPECT_EQ(results.at(0)["summary"].string(), "One is first.");
  EXPECT_EQ(results.at(1)["summary"].string(),
            "<p>One is first.\nTwo is next.");
}

TEST(ManyAtOnce, AWrongFlagGetsOneMessageAndNotOneALine) {
  const Outcome outcome =
      Workspace().Pith({"summarize", "--jsonl", "-", "--method", "magic"},
                       {.input = R"({"text": "A."})"});
  EXPECT_TRUE(outcome.Refused(2, "magic")) << outcome;
  EXPECT_EQ(outcome.out, "");
}

TEST(ManyAtOnce, ASlowPipeIsAnsweredLineByLine) {
  const std::string conversation = R"(
    coproc pith split --jsonl - --threads 3
    for id in 1 2 3 4; do
      echo "{\"id\": $id, \"text\": \"Hello.\"}" >&"${COPROC[1]}"
      read -rt 60 answer <&"${COPROC[0]}"
      echo "$answer"
    done)";
  const auto results =
      JsonLines(Workspace().Run({"bash", "-ec", conversation}).ok());
  EXPECT_EQ(results.at(3)["id"].string(), "4");
}

TEST(ManyAtOnce, ALinePastTheDaemonsLimitSpoilsNoOther) {
  const Workspace work;
  const Daemon daemon(work, {"--max-message", "1000000"});
  const std::string fine = R"({"text": "Fine."})"
                           "\n";
  const Outcome outcome =
      daemon.Pith({"summarize", "--jsonl", "-"},
                  {.input = fmt::format(R"({0}{{"text": "{1:2000000}"}})"
                                        "\n{0}",
                                        fine, "")});
  EXPECT_TRUE(outcome.Refused(1, "1 of 3 lines")) << outcome;
  EXPECT_EQ(JsonLines(outcome.out).at(2)["summary"].string(), "Fine.");
}

TEST(ManyAtOnce, OutputThatCannotBeWrittenIsAFailure) {
  EXPECT_REFUSED(
      Workspace().Run(
          {"bash", "-c",
           R"(yes '{"text": "A."}' 2>&- | pith split --jsonl - >/dev/full)"}),
      1, "No space");
}

}  // namespace
}  // namespace pith::testing
