// What is stored outlasts crashes, faults of the disk, and releases.

#include <sys/prctl.h>
#include <sys/resource.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <random>
#include <set>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>
#include <linux/capability.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

constexpr char kStore[] = ".local/share/pith/pith.db";

std::string Ask(const Workspace& work, const std::string& sql) {
  return SQLite::Database(work.Path(kStore), SQLite::OPEN_READWRITE, 60'000)
      .execAndGet(sql)
      .getString();
}

std::vector<Json> List(const Workspace& work, const std::string& noun,
                       const std::string& key) {
  return work.Pith({noun, "list", "--json"}).json()[key].items();
}

// Each round starts one writer of every kind, and kills the process that they
// run in. Whatever a writer was told is then checked against the store.
class Crashes : public ::testing::Test {
 protected:
  // Enough that an import and an evaluation each take several transactions.
  static constexpr int kImportCopies = 70;
  static constexpr int kJobCopies = 34;

  Crashes() {
    work_.Pith(ImportTickets("tickets", kJobCopies)).ok();
    corpus_ = work_.Pith(ImportTickets("import0", kImportCopies)).json();
    model_ = work_.Pith(TrainClassic("m")).json();
    run_ = work_.Pith(Evaluate()).json();
    for (int i = 0; i < 3; ++i) {
      work_.Pith({"model", "export", "m", "m.pith"}).ok();
      work_.Pith({"model", "import", "moving", "m.pith"}).ok();
    }
    work_.Pith({"model", "alias", "moving@prod", "1"}).ok();
  }

  static Arguments Evaluate() {
    return {"evaluate", "--json", "--corpus", "tickets",
            "--system", "lead",   "--metric", "rouge-1"};
  }

  // Without a delay, nothing is killed.
  void Round(bool embedded,
             std::optional<std::chrono::duration<double>> delay) {
    const Setting setting = {
        .environment = {{"PITH_SERVER", embedded ? "" : daemon_.address()}}};
    const auto start = [&](Arguments arguments) {
      arguments.insert(arguments.begin(), "pith");
      return std::make_unique<Process>(work_, arguments, setting);
    };
    const std::string name = "import" + std::to_string(++rounds_);
    const std::string doomed = imports_.empty() ? "none" : *imports_.begin();
    imports_.erase(doomed);
    const auto import = start(ImportTickets(name, kImportCopies));
    const auto remove = start({"corpus", "delete", doomed});
    const auto train = start(TrainClassic("m"));
    const auto evaluate = start(Evaluate());

    const auto end = std::chrono::steady_clock::now() +
                     delay.value_or(std::chrono::seconds(0));
    const auto due = [&] { return std::chrono::steady_clock::now() >= end; };
    std::unique_ptr<Process> alias;
    do {
      if (alias && Told("alias", *alias)) alias_ = alias_ % 3 + 1;
      alias = start(
          {"model", "alias", "moving@prod", std::to_string(alias_ % 3 + 1)});
      while (alias->Running() && !due())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (!due());

    if (delay && !embedded) daemon_.Stop(SIGKILL);
    for (Process* writer : {import.get(), remove.get(), train.get(),
                            evaluate.get(), alias.get()}) {
      if (delay && embedded) writer->Signal(SIGKILL);
    }
    if (Told("import", *import)) imports_.insert(name);
    if (doomed != "none" && Told("delete", *remove)) deleted_.insert(doomed);
    if (Told("train", *train))
      versions_.insert(Json(train->out())["version"].integer());
    if (Told("evaluate", *evaluate))
      runs_.insert(Json(evaluate->out())["id"].string());
    if (Told("alias", *alias)) {
      alias_ = alias_ % 3 + 1;
      EXPECT_EQ(Alias(), alias_);
    }
    EXPECT_THAT(Alias(), AnyOf(alias_, alias_ % 3 + 1));
    alias_ = Alias();
  }

  bool Told(const std::string& writer, Process& process) {
    const bool succeeded = process.Wait().status == 0;
    ++tally_[writer + (succeeded ? " acknowledged" : " cut off")];
    return succeeded;
  }

  int Alias() const {
    return work_.Pith({"model", "show", "moving@prod", "--json"})
        .json()["version"]
        .integer();
  }

  void CheckCorpora() {
    std::set<std::string> names;
    for (const Json& corpus : List(work_, "corpus", "corpora")) {
      if (corpus["name"].string() == "tickets") continue;
      names.insert(corpus["name"].string());
      EXPECT_EQ(corpus["checksum"], corpus_["checksum"]);
      EXPECT_FALSE(deleted_.contains(corpus["name"].string()));
    }
    EXPECT_THAT(names, IsSupersetOf(imports_));
    EXPECT_EQ(Ask(work_,
                  "SELECT count(*) FROM corpora WHERE name NOT NULL AND cases"
                  " != (SELECT count(*) FROM cases WHERE corpus = corpora.id)"),
              "0");
    imports_ = names;
  }

  void CheckModels() {
    std::set<int> versions;
    for (const Json& model : work_.Pith({"model", "list", "m", "--json"})
                                 .json()["models"]
                                 .items()) {
      versions.insert(model["version"].integer());
      EXPECT_EQ(model["checksum"], model_["checksum"]);
    }
    EXPECT_THAT(versions, IsSupersetOf(versions_));
    work_.Pith({"summarize", "--model", "m"}, kNewTicket).ok();
    // One version for each training that succeeded, and no other.
    EXPECT_EQ(Ask(work_,
                  "SELECT (SELECT count(*) FROM models WHERE name = 'm') -"
                  " (SELECT count(*) FROM jobs WHERE kind = 1 AND state = 3)"),
              "0");
  }

  // Returns how many are interrupted. No process may be running a job.
  int CheckRuns() {
    int interrupted = 0;
    std::set<std::string> finished;
    for (const Json& run : List(work_, "run", "runs")) {
      if (run["state"].string() == "JOB_STATE_INTERRUPTED") {
        ++interrupted;
        continue;
      }
      EXPECT_EQ(run["state"].string(), "JOB_STATE_SUCCEEDED");
      EXPECT_EQ(run["systems"], run_["systems"]);
      finished.insert(run["id"].string());
    }
    EXPECT_THAT(finished, IsSupersetOf(runs_));
    EXPECT_EQ(Ask(work_,
                  "SELECT count(*) FROM jobs WHERE kind = 2 AND state = 3 AND"
                  " (SELECT count(*) FROM results WHERE job = id) != " +
                      run_["cases"].text()),
              "0");
    return interrupted;
  }

  // Keeps the store, and so the time of a round, from growing.
  void Prune() {
    while (runs_.size() > 2) {
      work_.Pith({"run", "delete", runs_.extract(runs_.begin()).value()}).ok();
    }
  }

  void AwaitJobs() {
    Await("the resumed jobs", [&] {
      return Ask(work_, "SELECT count(*) FROM jobs WHERE state IN (1, 2)") ==
             "0";
    });
  }

  Workspace work_;
  Daemon daemon_{work_};
  Json corpus_{"0"}, model_{"0"},
      run_{"0"};  // What an undisturbed writer makes.
  int rounds_ = 0;
  std::set<std::string> imports_ = {"import0"};
  std::set<std::string> deleted_, runs_;
  std::set<int> versions_;
  int alias_ = 1;
  std::map<std::string, int> tally_;
};

TEST_F(Crashes, LoseNothingAcknowledgedAndShowNothingHalfWritten) {
  const char* wanted = std::getenv("PITH_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 6;
  const auto start = std::chrono::steady_clock::now();
  Round(/*embedded=*/false, std::nullopt);
  std::chrono::duration<double> length =
      std::chrono::steady_clock::now() - start;
  tally_.clear();

  std::mt19937 random(7484);
  for (int kill = 0; kill < kills && !HasFailure(); ++kill) {
    SCOPED_TRACE(kill);
    const bool embedded = kill % 3 == 2;
    if (embedded) daemon_.Stop(SIGKILL);  // Perhaps amid the jobs it resumed.
    const size_t runs = runs_.size();
    Round(embedded, length * (random() % 1000 / 1000.0));
    // On any machine, a third of the kills come after the slowest writer's end.
    length *= runs_.size() > runs ? 0.64 : 1.25;
    CheckCorpora();
    CheckModels();
    CheckRuns();
    EXPECT_EQ(Ask(work_, "PRAGMA integrity_check"), "ok");
    EXPECT_EQ(Ask(work_, "SELECT count(*) FROM pragma_foreign_key_check"), "0");
    Prune();
    daemon_.Start();
    if (kill % 3 != 1) AwaitJobs();
  }
  AwaitJobs();
  CheckModels();
  EXPECT_EQ(CheckRuns(), 0);
  Await("the remains of imports to be swept", [&] {
    return Ask(work_, "SELECT count(*) FROM corpora WHERE name IS NULL") == "0";
  });
  for (const auto& [what, count] : tally_)
    std::cout << what << ": " << count << '\n';
}

class Faults : public ::testing::Test {
 protected:
  Faults() {
    work_.Pith(ImportTickets("tickets")).ok();
    work_.Pith(TrainClassic("m")).ok();
    cases_ = work_.Pith({"corpus", "export", "tickets"}).ok();
  }

  static void ExpectSummaries(const Daemon& daemon, const Arguments& models) {
    for (const std::string& model : models) {
      EXPECT_NE(daemon.Pith({"summarize", "--model", model}, kNewTicket).ok(),
                "");
    }
  }

  // Once the cause is gone, with no restart.
  void ExpectRecovery(const Daemon& daemon) {
    EXPECT_EQ(daemon.Pith({"corpus", "export", "tickets"}).ok(), cases_);
    daemon.Pith(ImportTickets("more")).ok();
    EXPECT_EQ(daemon.Pith(TrainClassic("m")).json()["version"].integer(), 2);
    EXPECT_EQ(Ask(work_, "PRAGMA integrity_check"), "ok");
  }

  Workspace work_;
  std::string cases_;
};

// tests/long/full-disk does this on a disk that is really full.
TEST_F(Faults, StoreThatCannotGrowSaysSoAndLosesNothing) {
  const Daemon daemon(work_);
  rlimit limit = {.rlim_cur = 1 << 20, .rlim_max = RLIM_INFINITY};
  ASSERT_EQ(prlimit(daemon.process().pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  EXPECT_REFUSED(daemon.Pith(ImportTickets("more", 100)), 1, "disk is full");
  ExpectSummaries(daemon, {"default", "classic", "m"});
  limit.rlim_cur = RLIM_INFINITY;
  ASSERT_EQ(prlimit(daemon.process().pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  ExpectRecovery(daemon);
}

TEST_F(Faults, ReadOnlyStoreIsReadAndBackedUpButNotWritten) {
  // Root's children would otherwise write whatever the permissions say.
  prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
  const fs::path store = work_.Path(kStore);
  for (const fs::path& path : {store, store.parent_path()}) {
    fs::permissions(path, fs::perms::owner_write, fs::perm_options::remove);
    const Daemon daemon(work_);
    EXPECT_REFUSED(daemon.Pith(ImportTickets("more")), 1, "read-only");
    EXPECT_REFUSED(daemon.Pith({"model", "delete", "m"}), 1, "read-only");
    ExpectSummaries(daemon, {"default", "classic", "m"});
    daemon.Pith({"backup", "copy.db"}).ok();
    fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
    if (path != store) ExpectRecovery(daemon);
  }
}

TEST_F(Faults, LockedStoreSaysSoAndGoesOnServingModels) {
  SQLite::Database other(work_.Path(kStore), SQLite::OPEN_READWRITE);
  other.exec("BEGIN EXCLUSIVE");
  const Daemon daemon(work_);
  EXPECT_REFUSED(daemon.Pith({"model", "alias", "m@prod", "1"}), 1, "locked");
  ExpectSummaries(daemon, {"default", "classic", "m"});
  other.exec("ROLLBACK");
  ExpectRecovery(daemon);
}

TEST_F(Faults, CorruptStoreIsLeftAsItIsAndABackupRestoresIt) {
  work_.Pith({"backup", "copy.db"}).ok();
  EXPECT_EQ(fs::status(work_.Path("copy.db")).permissions(), fs::perms{0600});
  const std::string sound = work_.Read(kStore);
  for (const size_t kept : {0, 200, 3 * 4096}) {
    const std::string damaged =
        sound.substr(0, kept) + std::string(sound.size() - kept, 'x');
    work_.Write(kStore, damaged);
    Daemon daemon(work_);
    EXPECT_REFUSED(daemon.Pith({"corpus", "export", "tickets"}), 1, "corrupt");
    EXPECT_REFUSED(daemon.Pith(ImportTickets("more")), 1, "corrupt");
    EXPECT_REFUSED(daemon.Pith({"backup", "copy.db"}), 1, "corrupt");
    ExpectSummaries(daemon, {"default", "classic"});
    daemon.Stop();
    EXPECT_TRUE(work_.Read(kStore) == damaged);
  }
  work_.Write(kStore, work_.Read("copy.db"));
  ExpectRecovery(Daemon(work_));
}

TEST_F(Faults, BackupReplacesNeitherTheStoreNorAGoodCopyWithNothing) {
  EXPECT_REFUSED(work_.Pith({"backup", kStore}), 1, "in use");
  work_.Pith({"backup", "copy.db"}).ok();
  EXPECT_REFUSED(work_.Pith({"backup", "copy.db", "--db", "typo.db"}), 1,
                 "no store");
  EXPECT_EQ(work_.Pith({"corpus", "export", "tickets", "--db", "copy.db"}).ok(),
            cases_);
}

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

TEST(Jobs, CtrlCCancelsATrainingForGood) {
  const Workspace work;
  work.Pith(ImportTickets("tickets", 100)).ok();
  Process train(work, {"pith", "train", "m", "--corpus", "tickets"});
  Await("the job",
        [&] { return Ask(work, "SELECT count(*) FROM jobs") == "1"; });
  train.Signal(SIGINT);
  EXPECT_REFUSED(train.Wait(), 1, "cancelled");
  EXPECT_THAT(Daemon(work).process().err(), Not(HasSubstr("resumed")));
  EXPECT_REFUSED(work.Pith({"model", "show", "m"}), 1, "no model");
}

}  // namespace
}  // namespace pith::testing
