#include <algorithm>
#include <climits>
#include <set>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Summarize : public ::testing::Test {
 protected:
  const Workspace work_;
  const std::string article_ = SourcePath("samples/ferry.txt");
  const std::string cases_ =
      SourcePath("tests/end_to_end/data/summaries.jsonl");
};

void ExpectMet(const Json& expect, const Json& result) {
  ASSERT_EQ(result.has("error"), expect.has("error"));
  if (expect.has("error")) return;
  Arguments sentences;
  for (const Json& sentence : result["sentences"].items()) {
    sentences.push_back(sentence["text"].string());
  }
  const std::string joined = absl::StrJoin(sentences, " ");
  const Arguments words = absl::StrSplit(joined, ' ');
  const auto characters = std::ranges::count_if(
      joined, [](char byte) { return (byte & 0xc0) != 0x80; });
  const auto bound = [&](const char* key, int otherwise) {
    return expect.has(key) ? expect[key].integer() : otherwise;
  };
  const auto list = [&](const char* key) {
    return expect.has(key) ? expect[key].items() : std::vector<Json>();
  };
  EXPECT_GE(std::ssize(sentences), bound("count", bound("min_count", 0)));
  EXPECT_LE(std::ssize(sentences), bound("count", INT_MAX));
  EXPECT_LE(std::ssize(words), bound("max_words", INT_MAX));
  EXPECT_LE(characters, bound("max_characters", INT_MAX));
  EXPECT_EQ(std::set(sentences.begin(), sentences.end()).size(),
            sentences.size());
  for (const Json& part : list("contains")) {
    EXPECT_THAT(joined, HasSubstr(part.string()));
  }
  for (const Json& part : list("excludes")) {
    EXPECT_THAT(joined, Not(HasSubstr(part.string())));
  }
}

TEST_F(Summarize, AvoidsTheFaultsOfSimilarTools) {
  const std::vector<Json> cases = JsonLines(ReadFile(cases_));
  const std::vector<Json> results =
      JsonLines(work_.Pith({"summarize", "--jsonl", cases_}).out);
  ASSERT_EQ(results.size(), cases.size());
  for (size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(cases[i]["why"].string() + "\n" + results[i].text());
    EXPECT_EQ(results[i]["id"], cases[i]["id"]);
    ExpectMet(cases[i]["expect"], results[i]);
  }
}

TEST_F(Summarize, GivesTheSameBytesEmbeddedAndRemote) {
  const Daemon daemon(work_);
  for (const Arguments& call : std::vector<Arguments>{
           {"summarize", article_},
           {"summarize", article_, "--json", "--explain", "--method", "nmf"},
           {"summarize", "--html", article_},
           {"summarize", "--jsonl", cases_},
           {"split", article_},
           {"split", "--jsonl", cases_}}) {
    const Outcome embedded = work_.Pith(call);
    EXPECT_NE(embedded.out, "");
    EXPECT_EQ(daemon.Pith(call).out, embedded.out);
  }
}

TEST_F(Summarize, PrintsThreeSentencesOneALine) {
  const Json result = work_.Pith({"--json", "summarize", article_}).json();
  EXPECT_EQ(result["sentences"].size(), 3);
  EXPECT_EQ(work_.Pith({"summarize"}, {.input = ReadFile(article_)}).ok(),
            result["summary"].string() + "\n");
  EXPECT_EQ(work_.Pith({"summarize", "-"}).ok(), "");
}

TEST_F(Summarize, SaysWhichOfSeveralFilesASentenceIsFrom) {
  work_.Write("a.txt", "The bridge is shut for repairs.");
  work_.Write("status", "Buses will take the coast road.");
  const Json sentences = work_.Pith({"summarize", "a.txt", "status", "--json"})
                             .json()["sentences"];
  EXPECT_EQ(sentences[1]["document"].integer(), 1);
  EXPECT_EQ(sentences[1]["text"].string(), "Buses will take the coast road.");
}

TEST_F(Summarize, NeedsNoWritableHome) {
  const Setting nowhere{.environment = {{"HOME", work_.Write("a-file", "")}}};
  EXPECT_NE(work_.Pith({"summarize", article_}, nowhere).ok(), "");
}

TEST_F(Summarize, AWrongCallGetsOneLineAndStatusTwo) {
  const auto with = [&](Arguments flags) {
    flags.insert(flags.begin(), {"summarize", article_});
    return work_.Pith(flags);
  };
  EXPECT_REFUSED(with({"--method", "magic"}), 2, "lead");
  EXPECT_REFUSED(with({"--method", "nmf:colour=red"}), 2, "colour");
  EXPECT_REFUSED(with({"--method", "nmf:weighting=heavy"}), 2, "binary");
  EXPECT_REFUSED(with({"--method", "bm25"}), 2, "needs a query");
  EXPECT_REFUSED(with({"--min-relevance", "0.5"}), 2, "needs a query");
  EXPECT_REFUSED(with({"--each", "--min-relevance", "0.5"}), 2,
                 "needs a query");
  EXPECT_REFUSED(with({"--words", "0"}), 2, "words");
  EXPECT_REFUSED(with({"--sentences", "-1"}), 2, "sentences");
  EXPECT_REFUSED(with({"--ratio", "20"}), 2, "ratio");
  EXPECT_REFUSED(with({"--words"}), 2, "--words needs a value");
  EXPECT_REFUSED(with({"--words", "many"}), 2, "whole number");
  EXPECT_REFUSED(with({"--words", "9", "--ratio", "0.5"}), 2, "only one of");
  EXPECT_REFUSED(with({"--format", "latex"}), 2, "markdown");
  EXPECT_REFUSED(with({"--encoding", "klingon"}), 2, "windows-1252");
  EXPECT_REFUSED(with({"--threads", "0"}), 2, "--threads");
  EXPECT_REFUSED(with({"--title", "\xff"}), 2, "UTF-8");
  EXPECT_REFUSED(with({"--wrods", "9"}), 2, "pith summarize --help");
  EXPECT_REFUSED(work_.Pith({"sumarize"}), 2, "pith --help");
  EXPECT_REFUSED(work_.Pith({"corpus"}), 2, "import");
  EXPECT_REFUSED(work_.Pith({"corpus", "show"}), 2, "NAME");
}

TEST_F(Summarize, AFailureGetsOneLineAndStatusOne) {
  EXPECT_REFUSED(work_.Pith({"summarize", "missing\n.txt"}), 1, "No such file");
  EXPECT_REFUSED(work_.Pith({"summarize", "."}), 1, "is a folder");
  EXPECT_REFUSED(
      work_.Run({"bash", "-c", R"(pith summarize "$0" >/dev/full)", article_}),
      1, "No space");
  Daemon daemon(work_);
  daemon.Stop();
  EXPECT_REFUSED(daemon.Pith({"summarize", article_}), 1,
                 "cannot reach pithd at " + daemon.address());
}

TEST_F(Summarize, AProxyDoesNotCatchLoopback) {
  Daemon gone(work_);
  gone.Stop();
  const Daemon daemon(work_);
  const Setting setting{
      .environment = {{"http_proxy", "http://" + gone.address()},
                      {"https_proxy", "http://" + gone.address()},
                      {"no_proxy", ""},
                      {"PITH_SERVER", daemon.address()},
                      {"PITH_DB", "unused.db"}}};
  EXPECT_THAT(work_.Pith({"status"}, setting).ok(), HasSubstr("pith/pith.db"));
}

TEST_F(Summarize, ATokenDoesNotLeaveTheMachineUnencrypted) {
  // Loopback in truth, but not by its name.
  const Daemon daemon(work_);
  const std::string address = "ipv4:" + daemon.address();
  const Setting token{.environment = {{"PITH_TOKEN", "secret"}}};
  EXPECT_REFUSED(work_.Pith({"status", "--server", address}, token), 2,
                 "--tls");
  EXPECT_EQ(
      work_.Pith({"status", "--server", address, "--plaintext"}, token).status,
      0);
}

TEST_F(Summarize, ExplainShowsEverySentenceAndTheTopics) {
  const std::string shown =
      work_.Pith({"summarize", "--explain", "--method", "nmf", article_}).ok();
  EXPECT_THAT(shown, HasSubstr("Topic of weight"));
  EXPECT_THAT(shown, Not(HasSubstr("\x1b")));
  for (const Json& sentence :
       work_.Pith({"split", "--json", article_}).json()["sentences"].items()) {
    EXPECT_THAT(shown, HasSubstr(sentence["text"].string()));
  }
}

TEST_F(Summarize, ATerminalGetsColourButNotTheTextsOwnEscapes) {
  work_.Write("a.txt",
              "The title is \x1b]0;owned\x07 now. Nothing else happened.");
  for (const std::string flag : {"", "--explain"}) {
    const std::string shown =
        work_
            .Run(
                {"script", "-qec", "pith summarize a.txt " + flag, "/dev/null"},
                {.environment = {{"NO_COLOR", ""}}})
            .ok();
    EXPECT_THAT(shown, HasSubstr("owned"));
    EXPECT_THAT(shown, Not(HasSubstr("\x1b]")));
    EXPECT_EQ(shown.contains("\x1b[30;43m"), !flag.empty());
  }
}

TEST_F(Summarize, ThePageKeepsTheSourcesMarkupInert) {
  const std::string source =
      "<script>alert(1)</script><p>One &lt;img src=x&gt; is <b "
      "onclick='f()'>here</b>.</p>";
  for (const char* name : {"a.html", "a.md", "a.txt"}) {
    const std::string page =
        work_.Pith({"summarize", "--html", work_.Write(name, source)}).ok();
    EXPECT_THAT(page, HasSubstr("lt;img src=x&"));
    for (const char* tag : {"<script", "<img", "<b "}) {
      EXPECT_THAT(page, Not(HasSubstr(tag)));
    }
  }
  EXPECT_THAT(work_.Pith({"summarize", "--html", article_}).ok(),
              HasSubstr("<mark"));
}

}  // namespace
}  // namespace pith::testing
