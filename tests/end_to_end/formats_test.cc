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

  // A release may drop a harmful rule from every model, so some of the
  // summaries may differ from those that the model first gave.
  void ExpectServes(const std::string& model, const std::string& kind) const {
    const std::string texts = Path("summaries.jsonl");
    const std::vector first = JsonLines(ReadFile(texts));
    const std::vector served =
        JsonLines(work_
                      .Pith({"summarize", "--model", model, "--sentences", "1",
                             "--jsonl", texts})
                      .ok());
    ASSERT_EQ(served.size(), first.size());
    size_t same = 0;
    for (size_t i = 0; i < served.size(); ++i) {
      same += served[i]["summary"] == first[i][kind];
    }
    EXPECT_GE(same, kind == "classic" ? first.size() : first.size() * 2 / 3)
        << kind;
    if (kind == "default@1") return;
    EXPECT_EQ(served[0]["model_checksum"],
              Json(ReadFile(Path(kind + ".json")))["checksum"]);
  }

  Workspace work_;
};

TEST_F(FormatOne, ModelFilesSummarizeAsTheyDid) {
  for (const std::string kind : {"classic", "neural"}) {
    work_.Pith({"model", "import", "old", Path(kind + ".pith.gz")}).ok();
    ExpectServes("old", kind);
  }
  ExpectServes("default@1", "default@1");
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
  Await("the resumed training",
        [&] { return daemon.Pith({"model", "show", "resumed"}).status == 0; });
}

}  // namespace
}  // namespace pith::testing
