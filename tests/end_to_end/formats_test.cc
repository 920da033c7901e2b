// What earlier releases stored still opens.

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/store.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;

// Users have files like these. If a change fails this test, add a migration or
// a new format beside the old: never make the files again.
class FormatOne : public ::testing::Test {
 protected:
  static std::string Path(const std::string& name) {
    return SourcePath("tests/end_to_end/data/format-1/" + name);
  }

  void ExpectServes(const std::string& model, const std::string& kind) const {
    const Json expected(ReadFile(Path(kind + ".json")));
    const Json served =
        work_
            .Pith({"summarize", "--model", model, "--sentences", "2",
                   "--explain", "--json", SourcePath("samples/ferry.txt")})
            .json();
    EXPECT_EQ(served["model_checksum"], expected["checksum"]);
    const std::vector sentences = served["explanation"]["sentences"].items();
    ASSERT_EQ(sentences.size(), expected["scores"].size());
    for (size_t i = 0; i < sentences.size(); ++i) {
      EXPECT_NEAR(sentences[i]["score"].number(),
                  expected["scores"][i].number(), 1e-3)
          << kind;
    }
  }

  Workspace work_;
};

TEST_F(FormatOne, ModelFilesScoreAsTheyDid) {
  for (const std::string kind : {"classic", "neural"}) {
    work_.Pith({"model", "import", "old", Path(kind + ".pith.gz")}).ok();
    ExpectServes("old", kind);
  }
}

TEST_F(FormatOne, StoreKeepsItsCorpusModelsRunAndUnfinishedJob) {
  work_.Write(kStore, work_.Run({"gzip", "-dc", Path("pith.db.gz")}).ok());
  EXPECT_EQ(JsonLines(work_.Pith({"corpus", "export", "tickets"}).ok()).size(),
            20);
  ExpectServes("support@prod", "classic");
  ExpectServes("support@2", "neural");

  const Json run(ReadFile(Path("run.json")));
  const std::string id = run["id"].string();
  const Json shown = work_.Pith({"run", "show", id, "--json"}).json();
  for (const size_t system : {0, 1}) {
    EXPECT_EQ(shown["systems"][system]["metrics"]["rouge-2"]["f"],
              run["systems"][system]["metrics"]["rouge-2"]["f"]);
  }
  EXPECT_THAT(work_.Pith({"run", "export", id}).ok(),
              HasSubstr("The tablet loses its settings."));

  const Daemon daemon(work_);
  Await("the resumed training", [&] {
    return daemon.Pith({"model", "show", "resumed"}).status == 0;
  });
}

}  // namespace
}  // namespace pith::testing
