// Token budgets, through the command line and the daemon.

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;

// Its tokenizer makes a token of each byte.
class Tokens : public ::testing::Test {
 protected:
  Tokens() {
    std::string file;
    for (int byte = 0; byte < 256; ++byte) {
      file += fmt::format(
          "{} {}\n",
          absl::Base64Escape(std::string(1, static_cast<char>(byte))), byte);
    }
    work_.Write("bytes.tiktoken", file);
    work_.Write("bert.json", R"({"model": {"type": "WordPiece"}})");
    work_.Write("a.txt", "Le café ferme. Il ouvre en mai. Nous y allons.");
  }

  static Arguments Within(int tokens, const std::string& tokenizer) {
    return {"summarize",   "a.txt",    "--method",
            "lead",        "--tokens", std::to_string(tokens),
            "--tokenizer", tokenizer};
  }

  Workspace work_;
};

TEST_F(Tokens, AreAHardLimitByAFileOrByTheDaemonsName) {
  const Daemon daemon(work_, {"--tokenizer", "bytes=bytes.tiktoken"});
  EXPECT_EQ(work_.Pith(Within(33, "bytes.tiktoken")).ok(),
            "Le café ferme.\nIl ouvre en mai.\n");
  EXPECT_EQ(work_.Pith(Within(8, "bytes.tiktoken")).ok(), "Le café\n");
  EXPECT_EQ(daemon.Pith(Within(7, "bytes")).ok(), "Le\n");
}

TEST_F(Tokens, ALinesOwnBudgetIsCountedByTheFlagsTokenizer) {
  const Outcome outcome = work_.Pith(
      {"summarize", "--jsonl", "-", "--tokens", "99", "--tokenizer",
       "bytes.tiktoken"},
      {.input = R"({"text": "A dog barks.", "budget": {"tokens": 5}})"});
  EXPECT_EQ(outcome.json()["summary"].string(), "A dog");
}

TEST_F(Tokens, NoRequestMakesTheDaemonReadAFile) {
  const Daemon daemon(work_, {"--tokenizer", "bytes=bytes.tiktoken"});
  const Outcome outcome = daemon.Pith(Within(9, "bytes.tiktoken"));
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("it has bytes"));
}

TEST_F(Tokens, AWrongTokenizerIsRefusedWithTheCause) {
  EXPECT_THAT(work_.Pith(Within(9, "bert.json")).err, HasSubstr("WordPiece"));
  EXPECT_THAT(work_.Pith(Within(9, "gpt-4")).err, HasSubstr("No such file"));
  EXPECT_REFUSED(work_.Pith({"summarize", "a.txt", "--tokens", "9"}), 2,
                 "--tokenizer");
  EXPECT_REFUSED(
      work_.Pith({"summarize", "a.txt", "--tokenizer", "bytes.tiktoken"}), 2,
      "--tokens");
  EXPECT_THAT(work_
                  .Run({"pithd", "--listen", "127.0.0.1:0", "--tokenizer",
                        "b=bert.json"})
                  .err,
              HasSubstr("WordPiece"));
  EXPECT_THAT(
      work_
          .Run({"pithd", "--listen", "127.0.0.1:0", "--tokenizer", "bert.json"})
          .err,
      HasSubstr("NAME=FILE"));
}

TEST_F(Tokens, BoundAnEvaluation) {
  work_.Write(
      "cases.jsonl",
      R"({"text": "Dogs bark. Cats mew.", "references": ["Dogs bark."]})");
  work_.Pith({"corpus", "import", "pets", "cases.jsonl"}).ok();
  EXPECT_THAT(work_
                  .Pith({"evaluate", "--corpus", "pets", "--system", "lead",
                         "--tokens", "11", "--tokenizer", "bytes.tiktoken"})
                  .ok(),
              HasSubstr("11 tokens"));
}

}  // namespace
}  // namespace pith::testing
