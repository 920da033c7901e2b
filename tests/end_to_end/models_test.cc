// Training, and the life of a model from there.

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Models : public ::testing::Test {
 protected:
  Models() { work_.Pith(ImportTickets("tickets")).ok(); }

  void Import(const std::string& corpus, const std::string& lines) {
    work_.Pith({"corpus", "import", corpus, work_.Write("cases.jsonl", lines)})
        .ok();
  }

  std::vector<std::string> Stored() {
    std::vector<std::string> names;
    for (const Json& model :
         work_.Pith({"model", "list", "--json"}).json()["models"].items()) {
      if (model["built_in"].boolean()) continue;
      names.push_back(model["name"].string() + "@" + model["version"].text());
    }
    return names;
  }

  template <class Place>
  static Json Summarize(const Place& place, const std::string& model) {
    return place.Pith({"summarize", "--json", "--model", model}, kNewTicket)
        .json();
  }

  Workspace work_;
};

TEST_F(Models, ExportedModelGivesTheSameBytesInAFreshStore) {
  for (const std::string kind : {"classic", "neural"}) {
    const Json trained = work_
                             .Pith({"train", kind + "1", "--corpus", "tickets",
                                    "--kind", kind, "--json"})
                             .json();
    const std::string file =
        work_.Pith({"model", "export", kind + "1", "-"}).ok();

    const Workspace fresh;
    fresh.Pith({"model", "import", kind + "1", fresh.Write("m.pith", file)})
        .ok();
    const Json summary = Summarize(fresh, kind + "1");
    EXPECT_EQ(summary, Summarize(work_, kind + "1"));
    EXPECT_EQ(summary["model_checksum"], trained["checksum"]);
    fresh.Pith({"model", "export", kind + "1", "again.pith"}).ok();
    EXPECT_TRUE(fresh.Read("again.pith") == file);
    EXPECT_EQ(fresh.Run({"sh", "-c", "head -c -32 m.pith | sha256sum"})
                  .ok()
                  .substr(0, 64),
              trained["checksum"].string());
  }
}

TEST_F(Models, TrainingGivesTheSameFileOnAnyNumberOfThreads) {
  const auto train = [&](const std::string& workers) {
    return Daemon(work_, {"--workers", workers})
        .Pith({"train", "on" + workers, "--corpus", "tickets", "--json"})
        .json();
  };
  const Json model = train("1");
  EXPECT_EQ(model["checksum"], train("3")["checksum"]);
  EXPECT_EQ(model["report"]["held_back_cases"].integer(), kTickets / 5);
  EXPECT_EQ(model["report"]["verdict"].string(), "VERDICT_BETTER");
  EXPECT_EQ(model["provenance"]["corpora"][0]["cases_used"].integer(),
            kTickets);
}

TEST_F(Models, ModelThatIsWorseThanTheDefaultSaysSo) {
  // The extracts teach it to pick the one sentence that the references lack.
  std::string lines;
  for (int i = 0; i < 30; ++i) {
    lines += fmt::format(
        R"({{"text": "The harbour council closed pier {0} after the storm. )"
        R"(Storm damage to the harbour pier worries the council. )"
        R"(Tea, cake and 12 kinds of biscuit were served at 4.", )"
        R"("references": ["Harbour council closed pier {0} after storm damage"], )"
        R"("extract": ["Tea, cake and 12 kinds of biscuit were served at 4."]}})"
        "\n",
        i);
  }
  Import("misleading", lines);
  Arguments train = TrainClassic("bad", "misleading");
  train.insert(train.end(), {"--words", "12"});
  const Outcome outcome = work_.Pith(train);
  EXPECT_EQ(outcome.json()["report"]["verdict"].string(), "VERDICT_WORSE");
  EXPECT_THAT(outcome.err, HasSubstr("worse than the default"));
  EXPECT_THAT(work_.Pith({"model", "show", "bad"}).ok(),
              HasSubstr("worse than the default"));

  train.insert(train.end(), {"--labels", "oracle"});
  EXPECT_NE(work_.Pith(train).json()["report"]["verdict"].string(),
            "VERDICT_WORSE");
}

TEST_F(Models, UnusableCorpusIsRefusedByCaseAndNothingIsStored) {
  const std::string text =
      R"("text": "The mill burned down. Nobody was hurt.")";
  const std::string good =
      R"({"references": ["The mill burned."], )" + text + "}\n";
  Import("bare", good + R"({"id": "b7", )" + text + "}\n");
  Import("astray",
         good + R"({"id": "c9", "extract": ["It rained."], )" + text + "}\n");
  Import("unrelated",
         R"({"references": ["zebra quartz jam on pie"], )" + text + "}\n");
  Import("whole",
         R"({"extract": ["The mill burned down. Nobody was hurt."], )" + text +
             "}\n");

  EXPECT_REFUSED(work_.Pith(TrainClassic("m", "bare")), 1,
                 R"(case "b7" of the corpus "bare": it has no references)");
  EXPECT_REFUSED(work_.Pith(TrainClassic("m", "astray")), 1,
                 R"(case "c9" of the corpus "astray": extract "It rained.")");
  EXPECT_REFUSED(work_.Pith(TrainClassic("m", "unrelated")), 1, "one class");
  EXPECT_REFUSED(work_.Pith(TrainClassic("m", "whole")), 1, "one class");
  EXPECT_REFUSED(work_.Pith(TrainClassic("m", "absent")), 1,
                 "no corpus \"absent\"");
  EXPECT_REFUSED(
      work_.Pith({"train", "m", "--corpus", "tickets", "--labels", "extract"}),
      1, "has no extract");
  EXPECT_REFUSED(
      work_.Pith({"train", "m", "--corpus", "tickets", "--words", "0"}), 2,
      "words");
  EXPECT_REFUSED(work_.Pith({"train", "m", "--corpus", "tickets", "--detach"}),
                 1, "needs a daemon");
  EXPECT_REFUSED(work_.Pith(TrainClassic("default")), 2, "built in");
  EXPECT_REFUSED(work_.Pith(TrainClassic("../m")), 2, "not valid");
  EXPECT_THAT(Stored(), ElementsAre());
}

TEST_F(Models, DamagedFileIsRefusedAndNothingIsStored) {
  std::string file = work_.Pith({"model", "export", "classic", "-"}).ok();
  const auto import = [&](std::string_view bytes) {
    return work_.Pith({"model", "import", "m", work_.Write("m.pith", bytes)});
  };
  EXPECT_REFUSED(import(""), 1, "not one of Pith's");
  EXPECT_REFUSED(import(file.substr(0, 20)), 1, "truncated or altered");
  EXPECT_REFUSED(import(file.substr(0, file.size() - 1)), 1,
                 "truncated or altered");
  EXPECT_REFUSED(import(file + "\n"), 1, "truncated or altered");
  file[file.size() / 2] ^= 1;
  EXPECT_REFUSED(import(file), 1, "truncated or altered");
  file[8] = 99;
  EXPECT_REFUSED(import(file), 1, "has format 99");
  EXPECT_THAT(Stored(), ElementsAre());
}

TEST_F(Models, AliasIsUnderstoodInEachClearFormAndGuardsItsVersion) {
  for (int i = 0; i < 2; ++i) work_.Pith(TrainClassic("m")).ok();
  const auto alias = [&](Arguments words) {
    words.insert(words.begin(), {"model", "alias"});
    return work_.Pith(words);
  };
  EXPECT_EQ(alias({"m@prod", "m@2"}).ok(), "m@prod points at m@2\n");
  EXPECT_EQ(alias({"m", "prod", "1"}).ok(),
            "m@prod points at m@1 (before: m@2)\n");
  EXPECT_EQ(alias({"m@2", "next"}).ok(), "m@next points at m@2\n");
  EXPECT_EQ(alias({"m@old", "m@prod"}).ok(), "m@old points at m@1\n");
  EXPECT_REFUSED(alias({"m@prod", "next"}), 2, "give an alias and");
  EXPECT_REFUSED(alias({"m@prod", "other@1"}), 2, "within its model");
  EXPECT_REFUSED(alias({"m@1", "m@2"}), 2, "already means a version");
  EXPECT_REFUSED(alias({"m@prod", "3"}), 1, "no version 3");
  EXPECT_REFUSED(work_.Pith({"summarize", "--model", "m@live"}, kNewTicket), 1,
                 "no alias \"live\"");

  EXPECT_REFUSED(work_.Pith({"model", "delete", "m"}), 2, "has 2 versions");
  EXPECT_REFUSED(work_.Pith({"model", "delete", "m@2"}), 1, "m@next points at");
  alias({"--delete", "m@next"}).ok();
  work_.Pith({"model", "delete", "m@2"}).ok();
  work_.Pith(TrainClassic("m")).ok();
  EXPECT_THAT(Stored(), ElementsAre("m@1", "m@3"));
}

TEST_F(Models, NoCallFailsWhileModelsArePromotedRolledBackAndDeleted) {
  const Daemon daemon(work_);
  daemon.Pith(TrainClassic("m")).ok();
  daemon.Pith({"model", "alias", "m@prod", "1"}).ok();
  std::string lines;
  for (int i = 0; i < 200; ++i)
    lines += R"({"text": ")" + kNewTicket.input + "\"}\n";
  work_.Write("many.jsonl", lines);
  const std::string script = R"(set -euo pipefail
    until [[ -e stop ]]; do
      pith summarize --server "$0" --model m@prod --jsonl many.jsonl |
        grep -o 'm@[0-9]*' | uniq
    done)";
  const Arguments loop = {"bash", "-c", script, daemon.address()};
  Process first(work_, loop);
  Process second(work_, loop);

  const auto promote = [&](const auto& place, const std::string& version) {
    place.Pith({"model", "alias", "m@prod", version}).ok();
    EXPECT_EQ(Summarize(daemon, "m@prod")["model"].string(), version);
    Await("both clients to be served by " + version, [&] {
      return std::ranges::all_of(
          std::array{&first, &second}, [&](Process* client) {
            return client->out().ends_with(version + "\n") ||
                   !client->Running();
          });
    });
  };
  daemon.Pith({"train", "m", "--corpus", "tickets"}).ok();
  promote(daemon, "m@2");
  promote(work_, "m@1");  // From another process.
  daemon.Pith({"model", "delete", "m@2"}).ok();
  work_.Pith(TrainClassic("m")).ok();
  promote(work_, "m@3");
  work_.Pith({"model", "delete", "m@1"}).ok();

  work_.Write("stop", "");
  for (Process* client : {&first, &second})
    EXPECT_EQ(client->Wait().status, 0) << client->err();
}

TEST_F(Models, RunOutlivesItsModelAndCorpusAndCountsTrainedCases) {
  work_.Pith({"corpus", "split", "tickets", "--test", "0.25"}).ok();
  work_.Pith(TrainClassic("m", "tickets.train")).ok();
  work_.Pith({"model", "export", "m", "m.pith"}).ok();
  work_.Pith({"model", "import", "copy", "m.pith"}).ok();
  const auto evaluate = [&](const std::string& corpus) {
    return work_
        .Pith({"evaluate", "--json", "--corpus", corpus, "--system",
               "hmm:model=copy"})
        .json();
  };
  EXPECT_EQ(evaluate("tickets.test")["systems"][0]["trained_cases"].integer(),
            0);
  const Json run = evaluate("tickets");
  EXPECT_EQ(run["systems"][0]["trained_cases"].integer(), 45);

  work_.Pith({"model", "delete", "copy"}).ok();
  work_.Pith({"corpus", "delete", "tickets"}).ok();
  EXPECT_EQ(work_.Pith({"run", "show", run["id"].string(), "--json"}).json(),
            run);
}

TEST_F(Models, CorpusPastTheMemoryLimitIsSampledTheSameWayEachTime) {
  work_.Pith({"corpus", "split", "tickets", "--test", "0.1"}).ok();
  const Daemon daemon(work_, {"--max-training-text", "30000"});
  Arguments train = TrainClassic("m", "tickets.train");
  train.push_back("tickets.test");
  const Json model = daemon.Pith(train).json();
  const Json corpora = model["provenance"]["corpora"];
  EXPECT_NEAR(corpora[0]["cases_used"].integer(), 20, 3);
  EXPECT_EQ(corpora[1]["cases_used"].integer(), 6);
  EXPECT_EQ(daemon.Pith(train).json()["checksum"], model["checksum"]);
}

TEST_F(Models, ReplicaFollowsExportsAndSurvivesABrokenOne) {
  const auto publish = [&](const std::string& version) {
    work_.Pith({"model", "alias", "m@prod", version}).ok();
    work_.Pith({"model", "export", "--all", "models"}).ok();
  };
  for (int i = 0; i < 2; ++i) work_.Pith(TrainClassic("m")).ok();
  publish("2");
  Daemon replica(work_, {"--models", "models"});
  EXPECT_EQ(Summarize(replica, "m@prod"), Summarize(work_, "m@2"));
  EXPECT_REFUSED(replica.Pith(TrainClassic("m")), 1, "replica");
  EXPECT_REFUSED(replica.Pith({"model", "alias", "m@prod", "1"}), 1, "replica");

  work_.Pith({"model", "alias", "m@prod", "1"}).ok();
  work_.Pith({"model", "delete", "m@2"}).ok();
  publish("1");
  EXPECT_REFUSED(
      work_.Pith({"model", "export", "--all", "models", "--db", "typo.db"}), 1,
      "has no models");
  replica.Reload();
  EXPECT_EQ(Summarize(replica, "m")["model"].string(), "m@1");
  EXPECT_THAT(replica.Pith({"model", "list", "m"}).ok(), HasSubstr("prod"));

  work_.Write("models/m@1.pith", "PITHMODL");
  replica.Reload();
  EXPECT_THAT(replica.process().err(), HasSubstr("truncated"));
  EXPECT_EQ(Summarize(replica, "m@prod")["model"].string(), "m@1");
}

TEST(BuiltInModels, NeedNoStoreAndMakeNone) {
  const Workspace work;
  const Setting absent = {
      .input = kNewTicket.input,
      .environment = {{"PITH_DB", work.Path("no/pith.db")}}};
  EXPECT_THAT(work.Pith({"model", "list"}, absent).ok(),
              HasSubstr("default@1"));
  EXPECT_THAT(work.Pith({"model", "show", "classic"}, absent).ok(),
              HasSubstr("position"));
  EXPECT_TRUE(work.Pith({"model", "export", "default", "-"}, absent).ok() ==
              ReadFile(SourcePath("models/default-2.pith")));
  EXPECT_REFUSED(work.Pith({"summarize", "--model", "legal"}, absent), 1,
                 "no model \"legal\"");
  EXPECT_REFUSED(work.Pith({"model", "delete", "classic@1"}, absent), 2,
                 "built in");
  EXPECT_FALSE(std::filesystem::exists(work.Path("no")));
}

}  // namespace
}  // namespace pith::testing
