// pith backup and pith restore, as an operator who makes slips uses them.

#include <sys/prctl.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <map>
#include <random>
#include <thread>

#include <gmock/gmock.h>
#include <linux/capability.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/store.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// good.db is a backup of the corpus "tickets" and of m@1, which is m@prod.
class Backups : public ::testing::Test {
 protected:
  Backups() {
    work_.Pith(ImportTickets("tickets")).ok();
    work_.Pith(TrainClassic("m")).ok();
    work_.Pith({"model", "alias", "m@prod", "1"}).ok();
    work_.Pith({"backup", "good.db"}).ok();
  }

  std::string Listing() const {
    return work_.Pith({"corpus", "list", "--json"}).ok() +
           work_.Pith({"model", "list", "m", "--json"}).ok();
  }

  // Flips a bit of the first place where the file has `bytes`.
  void Damage(const std::string& file, const std::string& bytes) const {
    std::string contents = work_.Read(file);
    contents.at(contents.find(bytes)) ^= 0x20;
    work_.Write(file, contents);
  }

  std::string PieceOfTheModel() const {
    const std::string file = work_.Pith({"model", "export", "m@1", "-"}).ok();
    return file.substr(file.size() - 32, 8);  // Of its checksum.
  }

  Workspace work_;
};

TEST_F(Backups, NoCommandThatAddsNothingCreatesAStore) {
  work_.Write("touched.db", "");
  for (const Arguments& command : std::vector<Arguments>{
           {"backup", "new.db"},
           {"backup", "-"},
           {"restore", "good.db", "--check"},
           {"restore", "good.db"},
           {"status"},
           {"corpus", "list"},
           {"corpus", "export", "tickets"},
           {"corpus", "delete", "tickets"},
           {"model", "history", "m"},
           {"model", "rollback", "m@prod"},
           {"model", "alias", "--delete", "m@prod"},
           {"model", "export", "--all", "models"},
           {"run", "cancel", "1"},
           {"evaluate", "--corpus", "tickets", "--system", "lead"},
           TrainClassic("m")}) {
    for (const char* db : {"typo/pith.db", "touched.db"}) {
      work_.Pith(command + Arguments{"--db", db});
    }
    EXPECT_FALSE(fs::exists(work_.Path("typo"))) << command[0];
    EXPECT_EQ(work_.Read("touched.db"), "") << command[0];
  }
  EXPECT_FALSE(fs::exists(work_.Path("new.db")));
  EXPECT_REFUSED(work_.Pith({"backup", "new.db", "--db", "typo.db"}), 1,
                 "no store");
}

TEST_F(Backups, EmptyStoreReplacesNoBackupButItsOwn) {
  const std::string good = work_.Read("good.db");
  work_.Pith({"corpus", "import", "c", work_.Write("none.jsonl", ""), "--db",
              "empty.db"});
  EXPECT_REFUSED(work_.Pith({"backup", "good.db", "--db", "empty.db"}), 1,
                 "is empty");
  EXPECT_TRUE(work_.Read("good.db") == good);
  for (int night = 0; night < 2; ++night) {
    work_.Pith({"backup", "nightly.db", "--db", "empty.db"}).ok();
  }
}

TEST_F(Backups, SwappedOrMisspeltNamesReplaceNoPartOfAStore) {
  work_.Pith(ImportTickets("later")).ok();
  const std::string before = Listing();
  EXPECT_REFUSED(work_.Pith({"backup", kStore, "--db", "good.db"}), 1,
                 "written to");
  EXPECT_REFUSED(work_.Pith({"backup", std::string(kStore) + "-wal"}), 1,
                 "part of a store");
  EXPECT_REFUSED(work_.Pith({"model", "export", "classic", "good.db"}), 1,
                 "is a store or a backup");
  EXPECT_EQ(Listing(), before);
  work_.Pith({"backup", "good.db"}).ok();  // It has only been read.
}

TEST_F(Backups, DaemonTellsOfALostStoreAndRestoresIt) {
  const Daemon daemon(work_);
  daemon.Pith(TrainClassic("m")).ok();
  fs::remove_all(fs::path(work_.Path(kStore)).parent_path());
  EXPECT_THAT(daemon.Pith({"status"}).err, HasSubstr("deleted or replaced"));
  daemon.Pith({"restore", "good.db", "--yes"}).ok();
  daemon.Pith({"status"}).ok();
  EXPECT_EQ(daemon.Pith(TrainClassic("m")).json()["version"].integer(), 3);
}

TEST_F(Backups, FlippedBitInACaseStopsAllThatWouldPassItOn) {
  const std::string good = work_.Read("good.db");
  Damage(kStore, "swollen battery");
  for (const Arguments& command : std::vector<Arguments>{
           {"backup", "good.db"},
           {"corpus", "export", "tickets"},
           {"corpus", "split", "tickets"},
           {"evaluate", "--corpus", "tickets", "--system", "lead"},
           TrainClassic("m")}) {
    EXPECT_REFUSED(work_.Pith(command), 1, "\"tickets\" is corrupt");
  }
  EXPECT_TRUE(work_.Read("good.db") == good);
  work_.Pith({"restore", "good.db", "--yes"}).ok();
  work_.Pith({"corpus", "export", "tickets"}).ok();
}

TEST_F(Backups, FlippedBitInAModelIsNeitherBackedUpNorPromoted) {
  Damage(kStore, PieceOfTheModel());
  EXPECT_REFUSED(work_.Pith({"backup", "good.db"}), 1, "m@1 is corrupt");
  EXPECT_REFUSED(work_.Pith({"model", "alias", "m@next", "1"}), 1, "corrupt");
  EXPECT_REFUSED(work_.Pith({"model", "history", "m@next"}), 1, "no alias");
}

TEST_F(Backups, DamagedBackupIsNotRestored) {
  fs::copy(work_.Path("good.db"), work_.Path("other.db"));
  Damage("good.db", "swollen battery");
  Damage("other.db", PieceOfTheModel());
  work_.Pith(ImportTickets("later")).ok();
  const std::string before = Listing();
  const auto restore = [&](const std::string& file) {
    return work_.Pith({"restore", file, "--yes"});
  };
  EXPECT_REFUSED(restore("good.db"), 1, "corrupt copy of the corpus");
  EXPECT_REFUSED(restore("other.db"), 1, "corrupt copy of the model m@1");
  EXPECT_REFUSED(restore(SourcePath("samples/tickets.csv")), 1, "not one that");
  EXPECT_REFUSED(restore("missing.db"), 1, "missing.db");
  EXPECT_REFUSED(restore(kStore), 2, "the store itself");
  EXPECT_EQ(Listing(), before);
}

TEST_F(Backups, RestoreAsksFirst) {
  const std::string backed_up = Listing();
  work_.Pith(ImportTickets("later")).ok();
  const std::string later = Listing();
  for (const char* answer : {"", "\n", "n\n", "yesterday\n"}) {
    const Outcome asked = work_.Pith({"restore", "good.db"}, {.input = answer});
    EXPECT_EQ(asked.status, 1);
    EXPECT_THAT(asked.err,
                HasSubstr("holds 2 corpora, 1 model version and 0 runs.\n"
                          "The backup good.db holds 1 corpus,"));
  }
  EXPECT_REFUSED(work_.Pith({"restore", "-"}), 2, "--yes");
  EXPECT_THAT(work_.Pith({"restore", "--check", "good.db"}).ok(),
              HasSubstr("is sound"));
  EXPECT_EQ(Listing(), later);
  work_.Pith({"restore", "good.db"}, {.input = "Y\r\n"}).ok();
  EXPECT_EQ(Listing(), backed_up);
}

TEST_F(Backups, RestoreThroughADaemonServesAtOnceAndUsesNoVersionTwice) {
  const Daemon daemon(work_);
  daemon.Pith(TrainClassic("m")).ok();
  daemon.Pith({"model", "alias", "m@prod", "2"}).ok();
  work_.Run({"gzip", "good.db"}).ok();
  daemon.Pith({"restore", "good.db.gz", "--yes"}).ok();
  EXPECT_EQ(
      daemon.Pith({"summarize", "--json", "--model", "m@prod"}, kNewTicket)
          .json()["model"]
          .string(),
      "m@1");
  EXPECT_EQ(daemon.Pith(TrainClassic("m")).json()["version"].integer(), 3);
  EXPECT_THAT(daemon.process().err(), HasSubstr(R"("event":"restored")"));
}

TEST_F(Backups, ExportNeverReplacesAVersionWithAnotherModel) {
  const Arguments export_all = {"model", "export", "--all", "models"};
  work_.Pith(TrainClassic("m")).ok();
  work_.Pith(export_all).ok();
  const std::string exported = work_.Read("models/m@2.pith");
  const std::string index = work_.Read("models/index.json");

  // A new store cannot know that the lost one had a version 2.
  const Arguments fresh = {"--db", "fresh/pith.db"};
  work_.Pith(Arguments{"restore", "good.db", "--yes"} + fresh).ok();
  work_.Pith(TrainClassic("m") + Arguments{"--seed", "2"} + fresh).ok();
  EXPECT_REFUSED(work_.Pith(export_all + fresh), 1, "another model");
  EXPECT_TRUE(work_.Read("models/m@2.pith") == exported);
  EXPECT_EQ(work_.Read("models/index.json"), index);
}

TEST_F(Backups, KilledBackupLeavesNoFile) {
  fs::create_directory(work_.Path("out"));
  const Daemon daemon(work_);
  daemon.process().Signal(
      SIGSTOP);  // The backup then waits, with its file open.
  Process backup(work_,
                 {"pith", "backup", "out/b.db", "--server", daemon.address()});
  Await("its file", [&] {
    return work_
        .Run({"ls", "-l", "/proc/" + std::to_string(backup.pid()) + "/fd"})
        .out.contains("/out/");
  });
  backup.Signal(SIGKILL);
  backup.Wait();
  daemon.process().Signal(SIGCONT);
  EXPECT_TRUE(fs::is_empty(work_.Path("out")));
}

TEST_F(Backups, CorpusDeletedUnderAReaderLeavesTheDiskOnceItEnds) {
  work_
      .Pith({"corpus", "import", "secret",
             work_.Write("c.jsonl", R"({"text": "Patient Zed is ill."})")})
      .ok();
  const Daemon daemon(work_);
  const auto traces = [&] {
    return work_.Run({"grep", "-rl", "Patient Zed", ".local"}).out;
  };
  {
    SQLite::Database reader(work_.Path(kStore), SQLite::OPEN_READWRITE, 60'000);
    reader.exec("BEGIN; SELECT count(*) FROM cases");
    daemon.Pith({"corpus", "delete", "secret"}).ok();
    EXPECT_THAT(traces(), Not(IsEmpty()));
  }
  Await("the traces to go", [&] { return traces().empty(); });
}

TEST_F(Backups, FormatOneIsRestoredReadUnchangedAndMigratedByAWrite) {
  const std::string packed =
      SourcePath("tests/end_to_end/data/format-1/pith.db.gz");
  work_.Pith({"restore", packed, "--yes"}).ok();
  const auto contents = [&](const std::string& db) {
    std::string all;
    for (const Arguments& command :
         std::vector<Arguments>{{"corpus", "show", "tickets"},
                                {"corpus", "export", "tickets"},
                                {"model", "list", "support"},
                                {"model", "history", "support"},
                                {"run", "export", "3"}}) {
      all += work_.Pith(command + Arguments{"--db", db}).ok();
    }
    return all;
  };
  const std::string old = work_.Run({"gzip", "-dc", packed}).ok();
  const std::string path = work_.Write("old/pith.db", old);
  prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);  // Or root could write it.
  fs::permissions(path, fs::perms::owner_read);
  EXPECT_EQ(contents(path), contents(kStore));
  work_.Pith({"backup", "copy.db", "--db", path}).ok();
  EXPECT_EQ(contents("copy.db"), contents(kStore));
  EXPECT_TRUE(work_.Read("old/pith.db") == old);

  fs::permissions(path, fs::perms{0600});
  EXPECT_EQ(contents(path), contents(kStore));
  work_.Pith({"backup", "copy.db", "--db", path}).ok();
  EXPECT_TRUE(work_.Read("old/pith.db") == old);
  work_.Pith({"model", "alias", "support@prod", "2", "--db", path}).ok();
  EXPECT_EQ(
      work_.Pith({"model", "rollback", "support@prod", "--db", path}).ok(),
      "support@prod points at support@1 (before: support@2)\n");
}

// tests/long/kills does many more rounds.
TEST_F(Backups, KilledRestoreLeavesTheOldStoreOrTheNewWhole) {
  constexpr int kCopies = 150;                  // About 5 MB.
  std::map<std::string, std::string> listings;  // By backup.
  for (const std::string name : {"a", "b"}) {
    work_.Pith({"restore", "good.db", "--yes"}).ok();
    work_.Pith(ImportTickets(name, kCopies + (name == "a"))).ok();
    const std::string version =
        work_.Pith(TrainClassic("m")).json()["version"].text();
    work_.Pith({"model", "alias", "m@prod", version}).ok();
    work_.Pith({"backup", name}).ok();
    listings[name] = Listing();
  }
  work_.Write("ticket.txt", kNewTicket.input);
  const std::string script = R"(
    while pith summarize --server "$0" --model m@prod ticket.txt; do :; done)";

  const char* wanted = std::getenv("PITH_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) / 2 : 4;
  std::mt19937 random(7484);
  std::map<std::string, int> tally;
  std::string current = "b";
  Daemon daemon(work_);
  for (int round = 0; round <= kills && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const std::string next = current == "a" ? "b" : "a";
    Process caller(work_, {"bash", "-c", script, daemon.address()});
    Await("a summary", [&] { return !caller.out().empty(); });
    Process restore(work_, {"pith", "restore", next, "--yes", "--server",
                            daemon.address()});

    // The log grows to the backup's size, and then the restore commits. The
    // first round runs to its end.
    const uintmax_t size = fs::file_size(work_.Path(next));
    const uintmax_t mark = round == 0 ? 2 * size : random() % (size + size / 8);
    const std::string log = work_.Path(kStore) + "-wal";
    const auto logged = [&] {
      std::error_code absent;
      const uintmax_t bytes = fs::file_size(log, absent);
      return absent ? 0 : bytes;
    };
    while (restore.Running() &&
           logged() <= std::min(mark, round == 0 ? mark : size)) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    if (mark > size)
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 20));
    EXPECT_TRUE(caller.Running()) << caller.err();
    daemon.Stop(SIGKILL);
    const bool acknowledged = restore.Wait().status == 0;
    EXPECT_THAT(caller.Wait().err, HasSubstr("cannot reach"));
    EXPECT_TRUE(acknowledged || round > 0);

    const std::string listing = Listing();
    EXPECT_THAT(listing,
                AnyOf(listings[next], listings[acknowledged ? next : current]));
    const bool is_new = listing == listings[next];
    ++tally[acknowledged ? "acknowledged"
            : is_new     ? "cut off, new"
                         : "cut off, old"];
    if (is_new) current = next;
    work_.Pith({"backup", "/dev/null"})
        .ok();  // It checks every page and checksum.
    EXPECT_THAT(work_.Run({"ls", "-A", ".local/share/pith"}).ok(),
                Not(HasSubstr("backup")));
    daemon.Start();
  }
  for (const auto& [what, count] : tally)
    std::cout << what << ": " << count << '\n';
}

TEST_F(Backups, ExplicitDbBeatsTheServerOfTheEnvironment) {
  const Daemon daemon(work_);
  const Arguments remove = {"corpus", "delete", "tickets"};
  const Setting server = {.environment = {{"PITH_SERVER", daemon.address()}}};
  const Setting both = {.environment = {{"PITH_SERVER", daemon.address()},
                                        {"PITH_DB", "good.db"}}};
  EXPECT_REFUSED(work_.Pith(remove, both), 2, "both PITH_SERVER and PITH_DB");
  EXPECT_REFUSED(work_.Pith({"model", "alias", "--delete", "m@prod"}, both), 2,
                 "both PITH_SERVER and PITH_DB");
  EXPECT_REFUSED(daemon.Pith(remove + Arguments{"--db", "good.db"}), 2,
                 "both --server and --db");
  EXPECT_REFUSED(work_.Pith(remove + Arguments{"--db", ""}), 2,
                 "--db is empty");
  work_.Pith(remove + Arguments{"--db", "good.db"}, server).ok();
  EXPECT_REFUSED(work_.Pith({"corpus", "show", "tickets", "--db", "good.db"}),
                 1, "no corpus");
  work_.Pith({"corpus", "show", "tickets"}, both).ok();
}

}  // namespace
}  // namespace pith::testing
