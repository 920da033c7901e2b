#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;

std::string Table(int rows) {
  std::string table = "id,article,highlights\n";
  for (int i = 0; i < rows; ++i) {
    table += fmt::format(
        "{0},Bus {0} is late. It will come at noon.,Bus {0} is late.\n", i);
  }
  return table;
}

TEST(CorpusCommand, ImportsSplitsListsAndDeletes) {
  const Workspace work;
  const Json corpus = work.Pith({"corpus", "import", "buses", "-", "--json"},
                                {.input = Table(2500)})
                          .json();
  EXPECT_EQ(corpus["cases"].integer(), 2500);
  EXPECT_EQ(corpus["words"].integer(), 4);
  EXPECT_EQ(work.Pith({"corpus", "show", "buses", "--json"}).json(), corpus);
  EXPECT_EQ(work.Pith({"corpus", "split", "buses", "--test", "0.1", "--json"})
                .json()["test"]["cases"]
                .integer(),
            250);
  work.Pith({"corpus", "delete", "buses"}).ok();
  EXPECT_EQ(work.Pith({"corpus", "list"}).ok(),
            "corpus       cases  with summaries  with extracts  words\n"
            "buses.test     250             250              0      4\n"
            "buses.train   2250            2250              0      4\n");
  EXPECT_REFUSED(work.Pith({"corpus", "show", "buses"}), 1, "buses");
}

TEST(CorpusCommand, AnExportImportsAsTheSameCorpus) {
  const Workspace work;
  work.Write("a.csv", Table(1500));
  work.Write(
      "b.jsonl",
      R"({"id": "x", "documents": [{"text": "<p>One.</p>"}], "format": "html", "query": "Q", "references": ["A", "B"]})"
      "\n"
      R"({"id": "y", "text": "", "summary": "Nothing."})");
  const Daemon daemon(work);
  const Json first =
      daemon.Pith({"corpus", "import", "first", "a.csv", "b.jsonl", "--json"})
          .json();
  work.Write("c.jsonl", daemon.Pith({"corpus", "export", "first"}).ok());
  EXPECT_EQ(daemon.Pith({"corpus", "import", "second", "c.jsonl", "--json"})
                .json()["checksum"],
            first["checksum"]);
}

TEST(CorpusCommand, AFaultLateInAFileNamesItsLineAndStoresNothing) {
  const Workspace work;
  work.Write("cut.csv", Table(3000) + "3000,\"Cut sho");
  work.Write("twice.csv", Table(3000) + "7,Again.,Again.\n");
  EXPECT_REFUSED(work.Pith({"corpus", "import", "a", "cut.csv"}), 1,
                 "cut.csv, line 3002");
  EXPECT_REFUSED(work.Pith({"corpus", "import", "a", "twice.csv"}), 1,
                 "twice.csv, line 3002");
  EXPECT_EQ(work.Pith({"corpus", "list", "--json"}).json()["corpora"].size(),
            0);
}

TEST(CorpusCommand, SummariesUnderAnUnknownNameAreNotMissedInSilence) {
  const Outcome outcome = Workspace().Pith({"corpus", "import", "a", "-"},
                                           {.input = "text,fix\nA.,B.\n"});
  EXPECT_THAT(outcome.err, HasSubstr("--summary-column"));
}

}  // namespace
}  // namespace pith::testing
