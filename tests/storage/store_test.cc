// The file itself: opening, sharing and faults.

#include <filesystem>
#include <future>

#include <sqlite3.h>

#include "storage/aliases.h"
#include "storage/connection.h"
#include "storage/models.h"
#include "storage/reclaim.h"
#include "tests/storage/fixture.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;
using Code = absl::StatusCode;

TEST_F(StoreTest, AcknowledgedWritesAreSyncedAndKeysEnforced) {
  EXPECT_EQ(Ask("PRAGMA journal_mode"), "wal");
  Must(store_->Read([](Connection& connection) {
    EXPECT_EQ(connection.Number("PRAGMA synchronous"), 2);  // FULL
    EXPECT_EQ(connection.Number("PRAGMA foreign_keys"), 1);
    return absl::OkStatus();
  }));
}

TEST_F(StoreTest, NoFileOfItIsOpenToOthers) {
  Import("news", Cases(1));
  EXPECT_EQ(fs::status(work_.Path("data")).permissions(), fs::perms::owner_all);
  int files = 0;
  for (const auto& file : fs::directory_iterator(work_.Path("data"))) {
    EXPECT_EQ(file.status().permissions(), fs::perms{0600}) << file;
    ++files;
  }
  EXPECT_EQ(files, 4);
}

TEST_F(StoreTest, PathIsNotReadAsAUri) {
  const std::string path = work_.Path("100%25 #1?mode=memory");
  Must(AddModel(*Must(Store::Open(path)), "legal", "", "", ""));
  EXPECT_EQ(Must(Must(Store::Open(path))->CountContents()).models, 1);
}

TEST_F(StoreTest, ManyWhoCreateOneStoreAtOnceAllSucceed) {
  const std::string path = work_.Path("new/folder/pith.db");
  const auto add = [&] {
    const auto store = Must(Store::Open(path, {.lock_timeout_ms = 30'000}));
    return Must(AddModel(*store, "legal", "", "", "")).version;
  };
  std::vector<std::future<int>> adding(6);
  for (auto& one : adding) one = std::async(std::launch::async, add);
  std::vector<int> versions;
  versions.reserve(adding.size());
  for (auto& one : adding) versions.push_back(one.get());
  EXPECT_THAT(versions, ::testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6));
}

TEST_F(StoreTest, ForeignFileIsRefusedAndLeftUntouched) {
  work_.Write("foreign/byte", "\n");
  work_.Write("foreign/line", "notes\n");
  work_.Write("foreign/essay", std::string(9000, 'x'));
  SQLite::Database(work_.Write("foreign/app", ""), SQLite::OPEN_READWRITE)
      .exec("CREATE TABLE t (x)");
  SQLite::Database(work_.Write("foreign/logged", ""), SQLite::OPEN_READWRITE)
      .exec("PRAGMA journal_mode = WAL; CREATE TABLE t (x)");
  for (const std::string name : {"byte", "line", "essay", "app", "logged"}) {
    const std::string before = work_.Read("foreign/" + name);
    EXPECT_THAT(Store::Open(work_.Path("foreign/" + name)).status(),
                Fails(Code::kFailedPrecondition, "not a Pith store"));
    EXPECT_EQ(work_.Read("foreign/" + name), before) << name;
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(work_.Path("foreign")), {}),
            5);
  EXPECT_THAT(Store::Open(work_.Path("foreign")).status(),
              Fails(Code::kFailedPrecondition, "not a Pith store"));
}

TEST_F(StoreTest, NewerStoreIsRefusedAndLeftUntouched) {
  SQLite::Database(path_, SQLite::OPEN_READWRITE)
      .exec("PRAGMA user_version = 99");
  const auto newer = Fails(Code::kFailedPrecondition, "format 99");
  EXPECT_THAT(AddModel(*store_, "legal", "", "", "").status(), newer);

  // As after a crash: the new version stands only in the log.
  const std::string file = work_.Read("data/pith.db");
  const std::string log = work_.Read("data/pith.db-wal");
  work_.Write("copy.db-wal", log);
  EXPECT_THAT(Store::Open(work_.Write("copy.db", file)).status(), newer);
  EXPECT_TRUE(work_.Read("copy.db") == file);
  EXPECT_TRUE(work_.Read("copy.db-wal") == log);
}

TEST_F(StoreTest, LockedStoreFailsWritesAndServesReads) {
  Import("news", Cases(1));
  const auto hasty = Must(Store::Open(path_, {.lock_timeout_ms = 20}));
  SQLite::Database other(path_, SQLite::OPEN_READWRITE);
  other.exec("BEGIN EXCLUSIVE");
  EXPECT_THAT(DeleteCorpus(*hasty, "news"),
              Fails(Code::kUnavailable, "locked"));
  EXPECT_EQ(Must(GetCorpus(*hasty, "news")).cases, 1);
  other.exec("ROLLBACK");
  Must(DeleteCorpus(*hasty, "news"));
}

TEST_F(StoreTest, WriteToADeletedStoreIsNotAcknowledged) {
  fs::remove(path_);
  EXPECT_THAT(AddModel(*store_, "legal", "", "", "").status(),
              Fails(Code::kFailedPrecondition, "moved or deleted"));
}

TEST_F(StoreTest, FailureUndoesAllThatWasDoneAtomically) {
  EXPECT_FALSE(store_
                   ->Atomically([&] {
                     Must(AddModel(*store_, "legal", "", "", ""));
                     return SetAlias(*store_, "legal", "prod", 7).status();
                   })
                   .ok());
  EXPECT_EQ(Must(store_->CountContents()).models, 0);
}

// The conditions of SQLite's WAL-reset bug: see Lease::TakeWriteTurn.
TEST_F(StoreTest, NoCommitOrCheckpointHappensOutsideTheWriteTurn) {
  Import("news", Cases(1));
  const auto hasty = Must(Store::Open(path_, {.lock_timeout_ms = 20}));
  const auto locked = Fails(Code::kUnavailable, "locked");
  Must(store_->InWriteTurn([&](Connection&) {  // As a checkpoint starts.
    EXPECT_THAT(AddModel(*hasty, "legal", "", "", "").status(), locked);
    EXPECT_THAT(Shrink(*hasty), locked);
    EXPECT_EQ(Must(GetCorpus(*hasty, "news")).cases, 1);
    return absl::OkStatus();
  }));

  // SQLite's automatic checkpoint runs where this hook does, after its own
  // lock.
  struct Watch {
    std::string path;
    int commits_in_turn = 0;
  } watch{path_};
  const auto hook = [](void* data, sqlite3*, const char*, int) {
    Watch& seen = *static_cast<Watch*>(data);
    seen.commits_in_turn += !Lease::TakeWriteTurn(seen.path, absl::Now()).ok();
    return SQLITE_OK;
  };
  Must(hasty->Write([&](Connection& connection) {
    sqlite3_wal_hook(connection.database().getHandle(), hook, &watch);
    return AddModel(*hasty, "legal", "", "", "").status();
  }));
  EXPECT_EQ(watch.commits_in_turn, 1);
}

TEST_F(StoreTest, AnotherProcessNeitherCommitsNorCheckpointsOutOfTurn) {
  Import("news", Cases(1));
  const auto sizes = [&] {
    return std::pair(std::filesystem::file_size(path_),
                     std::filesystem::file_size(LogOf(path_)));
  };
  const auto before = sizes();
  ASSERT_GT(before.second, 0) << "there is nothing to checkpoint";
  const Lease turn = Must(Lease::TakeWriteTurn(path_, absl::Now()));

  // A daemon empties an idle log every second, and a command as it ends.
  const testing::Daemon daemon(work_, {"--db=" + path_});
  EXPECT_REFUSED(work_.Pith({"corpus", "delete", "news", "--db", path_}), 1,
                 "locked");
  EXPECT_EQ(sizes(), before);
}

}  // namespace
}  // namespace pith::storage
