// What is stored outlasts the death of the process that stores it.

#include <chrono>
#include <iostream>
#include <random>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/store.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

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
