// The cases of data/files.jsonl, and whole folders through --each.
#include <absl/strings/str_join.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

std::string CasePath(const std::string& file) {
  return SourcePath("tests/end_to_end/data/files/" + file);
}

std::vector<Json> ItemsOf(const Json& one, std::string_view key) {
  return one.has(key) ? one[key].items() : std::vector<Json>();
}

void ExpectCase(const Json& one, const Json& response) {
  std::vector<std::string> sentences;
  for (const Json& sentence : response["sentences"].items())
    sentences.push_back(sentence["text"].string());
  const std::string result = response.has("summary")
                                 ? response["summary"].string()
                                 : absl::StrJoin(sentences, " ");
  if (one.has("count")) {
    EXPECT_EQ(std::ssize(sentences), one["count"].integer()) << result;
  }
  if (one.has("min_count")) {
    EXPECT_GE(std::ssize(sentences), one["min_count"].integer()) << result;
  }
  for (const Json& text : ItemsOf(one, "contains"))
    EXPECT_THAT(result, HasSubstr(text.string()));
  for (const Json& text : ItemsOf(one, "excludes"))
    EXPECT_THAT(result, Not(HasSubstr(text.string())));
  for (const Json& text : ItemsOf(one, "in_one"))
    EXPECT_THAT(sentences, Contains(HasSubstr(text.string())));
  for (const Json& pair : ItemsOf(one, "needs")) {
    if (!result.contains(pair[size_t{0}].string())) continue;
    EXPECT_THAT(result, HasSubstr(pair[1].string()));
  }
}

// The cases are model-written and model-labelled.
TEST(FileCases, EachComesOutAsItsLineSays) {
  const Workspace work;
  const std::vector<Json> cases =
      JsonLines(ReadFile(SourcePath("tests/end_to_end/data/files.jsonl")));
  ASSERT_FALSE(cases.empty());
  for (const Json& one : cases) {
    SCOPED_TRACE(one["file"].string() + ": " + one["why"].string());
    Arguments arguments = {one["command"].string(), "--json",
                           CasePath(one["file"].string())};
    for (const Json& option : ItemsOf(one, "options"))
      arguments.push_back(option.string());
    ExpectCase(one, work.Pith(arguments).json());
  }
}

TEST(FileCases, AFileNeedsNoNameToBeReadRightly) {
  const Workspace work;
  for (const char* file : {"mail.eml", "cues.srt", "speaker.vtt", "json.json",
                           "pptx.pptx", "bold.docx", "unicode-escape.rtf"}) {
    EXPECT_EQ(
        work.Pith({"summarize"}, {.input = ReadFile(CasePath(file))}).ok(),
        work.Pith({"summarize", CasePath(file)}).ok())
        << file;
  }
}

TEST(FileCases, TheDaemonGivesSpeakersTimesAndPages) {
  const Workspace work;
  const Daemon daemon(work);
  const auto last = [&](const std::string& file) {
    return daemon.Pith({"split", "--json", CasePath(file)})
        .json()["sentences"]
        .items()
        .back();
  };
  EXPECT_EQ(last("speaker.vtt")["time"].number(), 36);
  EXPECT_EQ(last("mail.eml")["speaker"].string(), "Ilsa Brandvik");
  EXPECT_EQ(last("pdfjunk.pdf")["section"].string(), "1 Results");
  EXPECT_EQ(last("pdfjunk.pdf")["page"].integer(), 1);
}

TEST(Each, GivesOneSummaryAFileInOrderAndGoesOnPastABadOne) {
  const Workspace work;
  work.Write("in/b/c.md", "It is *old*.");
  work.Write("in/a.txt", "It leaks.");
  work.Write("in/.hidden", "It hides.");
  work.Write("z.txt", "Shut it.");
  const std::string summaries =
      "==> z.txt <==\nShut it.\n\n==> in/a.txt <==\nIt leaks.\n\n==> in/b/c.md "
      "<==\nIt is old.\n";
  EXPECT_EQ(work.Pith({"summarize", "--each", "z.txt", "in"}).ok(), summaries);

  work.Write("in/a2.png", "\x89PNG");
  const Outcome outcome = work.Pith({"summarize", "--each", "z.txt", "in"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, summaries);
  EXPECT_THAT(outcome.err, HasSubstr("in/a2.png: it is an image"));
  const std::vector<Json> lines =
      JsonLines(work.Pith({"summarize", "--each", "--json", "in"}).out);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_THAT(lines[1]["error"].string(), HasSubstr("image"));
  EXPECT_EQ(lines[2]["id"].string(), "in/b/c.md");
}

TEST(Each, AWrongFlagGetsOneMessageAndAFolderAloneAHint) {
  const Workspace work;
  work.Write("in/a.txt", "It leaks.");
  work.Write("in/b.txt", "It is old.");
  EXPECT_REFUSED(work.Pith({"summarize", "--each", "in", "--method", "nope"}),
                 2, "nope");
  EXPECT_REFUSED(work.Pith({"summarize", "in"}), 1, "--each");
}

}  // namespace
}  // namespace pith::testing
