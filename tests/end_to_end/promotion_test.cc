// Callers get the version that the operator meant: through aliases, replicas
// and interrupted trainings.

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/store.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Promotion : public ::testing::Test {
 protected:
  Promotion() { work_.Pith(ImportTickets("tickets")).ok(); }

  void Train(int versions) const {
    for (int seed = 1; seed <= versions; ++seed) {
      work_.Pith(TrainClassic("m") + Arguments{"--seed", std::to_string(seed)})
          .ok();
    }
  }

  static std::string Served(const Daemon& daemon,
                            const std::string& model = "m@prod") {
    const Outcome outcome =
        daemon.Pith({"summarize", "--json", "--model", model}, kNewTicket);
    return outcome.status == 0 ? outcome.json()["model"].string() : outcome.err;
  }

  void AwaitJob(const char* condition) const {
    Await(condition, [&] {
      return Ask(work_, std::string("SELECT count(*) FROM jobs WHERE ") +
                            condition) != "0";
    });
  }

  Workspace work_;
};

TEST_F(Promotion, EveryMoveIsKeptLoggedAndUndoneOneAtATime) {
  Train(3);
  const Daemon daemon(work_);
  const auto model = [&](const Arguments& words) {
    return daemon.Pith(Arguments{"model"} + words);
  };
  for (const char* version : {"1", "2", "2", "3"})
    model({"alias", "m@prod", version}).ok();
  model({"alias", "--delete", "m@prod"}).ok();
  EXPECT_EQ(model({"rollback", "m@prod"}).ok(), "m@prod points at m@3\n");
  EXPECT_EQ(model({"rollback", "m", "prod"}).ok(),
            "m@prod points at m@2 (before: m@3)\n");
  model({"delete", "m@1"}).ok();
  EXPECT_REFUSED(model({"rollback", "m@prod"}), 1,
                 "m@1, which has been deleted");
  EXPECT_EQ(Served(daemon), "m@2");

  model({"alias", "m@next", "3"}).ok();
  EXPECT_REFUSED(model({"rollback", "m@next"}), 1, "no earlier version");
  EXPECT_REFUSED(model({"rollback", "m@porf"}), 1, "no alias m@porf");
  EXPECT_REFUSED(model({"rollback", "m"}), 2, "name the alias");
  EXPECT_REFUSED(model({"history", "n"}), 1, "no model \"n\"");

  std::vector<std::string> moves;
  for (const Json& move :
       model({"history", "m@prod", "--json"}).json()["moves"].items()) {
    moves.push_back(move["previous_version"].text() +
                    (move["rollback"].boolean() ? "<" : ">") +
                    move["version"].text());
    EXPECT_TRUE(move["time"].string().ends_with("Z"));
  }
  EXPECT_THAT(moves, ElementsAre("0>1", "1>2", "2>3", "3>0", "0<3", "3<2"));
  EXPECT_EQ(model({"history", "m", "--json"}).json()["moves"].size(), 7);
  EXPECT_THAT(
      daemon.process().err(),
      HasSubstr(R"("alias_rolled_back","alias":"m@prod","from":3,"to":2)"));
}

TEST_F(Promotion, OfAWorseVersionSaysSo) {
  // The extracts teach the opposite of what the references reward.
  std::string cases;
  for (int i = 0; i < 40; ++i) {
    const std::string lead = "The council closed bridge " + std::to_string(i) +
                             " after the river flooded the town.";
    const std::string aside =
        i % 2 == 0 ? "Tea was served." : "Somebody had brought a dog.";
    cases += fmt::format(
        R"({{"text": "{0} The council will repair the bridge. {1}", )"
        R"("summary": "{0}", "extract": ["{1}"]}})"
        "\n",
        lead, aside);
  }
  work_.Pith({"corpus", "import", "odd", work_.Write("odd.jsonl", cases)}).ok();
  ASSERT_EQ(
      work_.Pith(TrainClassic("m", "odd")).json()["report"]["verdict"].string(),
      "VERDICT_WORSE");
  work_.Pith(TrainClassic("m")).ok();
  const Outcome worse = work_.Pith({"model", "alias", "m@prod", "1"});
  EXPECT_EQ(worse.ok(), "m@prod points at m@1\n");
  EXPECT_THAT(worse.err, HasSubstr("m@1 is worse than the default"));
  EXPECT_EQ(work_.Pith({"model", "alias", "m@prod", "2"}).err, "");
}

TEST_F(Promotion, ReplicaKeepsWhatItHadUntilAnExportIsComplete) {
  Train(3);
  const auto publish = [&](const char* version) {
    work_.Pith({"model", "alias", "m@prod", version}).ok();
    work_.Pith({"model", "export", "--all", "models"}).ok();
  };
  publish("1");
  work_.Pith({"model", "delete", "m@3"}).ok();
  publish("1");
  Daemon replica(work_, {"--models", "models"});
  const auto expect_kept = [&](const char* fault) {
    Await(fault, [&] { return replica.Pith({"status"}).err.contains(fault); });
    replica.Reload();
    EXPECT_EQ(Served(replica), "m@1");
    EXPECT_EQ(Served(replica, "m"), "m@2");
  };
  work_.Write("models/m@2.pith", "PITHMODL");
  expect_kept("truncated");
  fs::remove(work_.Path("models/index.json"));
  expect_kept("index.json");
  work_.Write("models/index.json", "{}");
  expect_kept("no models now");
  EXPECT_THAT(replica.process().err(), HasSubstr("not_reloaded"));
  EXPECT_THAT(replica.process().err(), Not(HasSubstr(R"("failures":0)")));

  publish("2");
  Await("the export to be served", [&] { return Served(replica) == "m@2"; });
  replica.Pith({"status"}).ok();
}

TEST_F(Promotion, KilledTrainingIsNotRunAgain) {
  work_.Pith(ImportTickets("many", 100)).ok();
  Process train(work_, {"pith", "train", "m", "--corpus", "many"});
  AwaitJob("state = 2");
  train.Signal(SIGKILL);
  train.Wait();
  const Daemon daemon(work_);
  EXPECT_REFUSED(daemon.Pith({"run", "watch", "1"}), 1, "cancelled");
  EXPECT_THAT(Served(daemon, "m"), HasSubstr("no model"));
}

TEST_F(Promotion, DetachedTrainingIsRunAgainButOnlyOnItsOwnCorpus) {
  work_.Pith(ImportTickets("many", 100)).ok();
  work_.Pith(ImportTickets("replaced")).ok();
  Daemon daemon(work_, {"--max-jobs", "1"});
  daemon.Pith({"train", "first", "--corpus", "many", "--detach"}).ok();
  daemon.Pith(TrainClassic("stale", "replaced") + Arguments{"--detach"}).ok();
  daemon.Pith(TrainClassic("m") + Arguments{"--detach"}).ok();
  daemon.Stop(SIGKILL);
  work_.Pith({"run", "cancel", "1"}).ok();
  work_.Pith({"corpus", "delete", "replaced"}).ok();
  work_.Pith(ImportTickets("replaced", 2)).ok();
  daemon.Start();
  EXPECT_REFUSED(daemon.Pith({"run", "watch", "2"}), 1, "was replaced");
  EXPECT_EQ(daemon.Pith({"run", "watch", "3"}).ok(), "m@1\n");
}

}  // namespace
}  // namespace pith::testing
