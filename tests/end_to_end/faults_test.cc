// A store that is full, read-only, locked or corrupt.

#include <sys/prctl.h>
#include <sys/resource.h>

#include <filesystem>

#include <gtest/gtest.h>
#include <linux/capability.h>

#include "tests/end_to_end/harness/harness.h"
#include "tests/end_to_end/harness/store.h"
#include "tests/end_to_end/harness/tickets.h"

namespace pith::testing {
namespace {

namespace fs = std::filesystem;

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

TEST_F(Faults, JobsOutlastALockThatFailsOtherWrites) {
  work_.Pith(ImportTickets("many", 30)).ok();
  const Daemon daemon(work_);
  SQLite::Database other(work_.Path(kStore), SQLite::OPEN_READWRITE, 60'000);
  daemon.Pith({"evaluate", "--corpus", "many", "--system", "nmf", "--detach"})
      .ok();
  daemon.Pith(TrainClassic("n", "many") + Arguments{"--detach"}).ok();
  other.exec("BEGIN IMMEDIATE");
  for (int i = 0; i < 2; ++i) {
    EXPECT_REFUSED(daemon.Pith({"model", "alias", "m@prod", "1"}), 1, "locked");
  }
  other.exec("ROLLBACK");
  daemon.Pith({"run", "watch", "2"}).ok();
  EXPECT_EQ(daemon.Pith({"run", "watch", "3"}).ok(), "n@1\n");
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
  work_.Pith({"restore", "copy.db", "--yes"}).ok();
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

}  // namespace
}  // namespace pith::testing
