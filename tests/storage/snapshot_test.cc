// Backups and restoring.

#include "storage/snapshot.h"

#include <filesystem>

#include "storage/aliases.h"
#include "storage/jobs.h"
#include "storage/models.h"
#include "tests/storage/fixture.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;
using Code = absl::StatusCode;

class Snapshots : public StoreTest {
 protected:
  std::string Backup() {
    std::string bytes;
    Must(Must(Snapshot::Of(*store_))->WriteTo([&](std::string_view piece) {
      bytes += piece;
      return absl::OkStatus();
    }));
    return bytes;
  }

  absl::StatusOr<Snapshot::Restored> Restore(std::string_view bytes) {
    const auto read = [&] {
      const std::string_view piece = bytes.substr(0, 7001);
      bytes.remove_prefix(piece.size());
      return piece;
    };
    const auto snapshot = Snapshot::FromBackup(read, path_);
    if (!snapshot.ok()) return snapshot.status();
    return (*snapshot)->RestoreTo(path_, store_.get());
  }

  int AddVersion() {
    return Must(AddModel(*store_, "legal", "", "", "")).version;
  }

  int FilesBesideTheStore() const {
    return std::distance(fs::directory_iterator(work_.Path("data")), {});
  }
};

TEST_F(Snapshots, BackupIsOfOneMomentAndLeavesNoFile) {
  Import("before", Cases(300, 10'000));
  std::string copy;
  Must(Must(Snapshot::Of(*store_))->WriteTo([&](std::string_view piece) {
    if (copy.empty()) Must(DeleteCorpus(*Open(), "before"));
    copy += piece;
    return absl::OkStatus();
  }));
  {
    const auto backup = Must(Store::Open(work_.Write("backup.db", copy)));
    const Corpus corpus = Must(GetCorpus(*backup, "before"));
    EXPECT_EQ(Must(ReadCases(*backup, corpus, 299, 9)).at(0).substr(0, 4),
              "299.");
  }
  EXPECT_TRUE(work_.Read("backup.db") == copy);
  EXPECT_EQ(FilesBesideTheStore(), 4);
}

TEST_F(Snapshots, BackupHoldsNoUnfinishedWork) {
  const auto draft = Must(CorpusDraft::Begin(*store_, "news"));
  Must(draft->Append({{{.id = "1", .body = "HALF IMPORTED"}}}));
  const OwnedJob job = Must(
      CreateJob(*store_, {.kind = JobKind::kEvaluate, .request = "ASKED"}));
  Must(AppendResults(*store_, job.id, {{"HALF SCORED"}}));
  const std::string copy = Backup();
  for (const char* trace : {"HALF", "ASKED"})
    EXPECT_EQ(copy.find(trace), copy.npos);
  EXPECT_EQ(
      Must(GetJob(*Must(Store::Open(work_.Write("copy.db", copy))), job.id))
          .state,
      JobState::kCancelled);
}

TEST_F(Snapshots, CorruptStoreIsReportedAndNeverBackedUp) {
  const Corpus corpus = Import("news", Cases(100, 10'000));
  store_.reset();
  std::string bytes = work_.Read("data/pith.db");
  std::fill_n(bytes.begin() + bytes.size() / 2, 50'000, '\xff');
  work_.Write("data/pith.db", bytes);

  store_ = Open();
  const auto corrupt = Fails(Code::kDataLoss, "corrupt");
  EXPECT_THAT(ReadCases(*store_, corpus, 0, 100).status(), corrupt);
  EXPECT_THAT(Snapshot::Of(*store_).status(), corrupt);
  store_.reset();
  EXPECT_TRUE(work_.Read("data/pith.db") == bytes);
}

TEST_F(Snapshots, RestoreIsSeenByAllAndUsesNoNumberTwice) {
  Import("old", Cases(3));
  AddVersion();
  Must(SetAlias(*store_, "legal", "prod", 1));
  const std::string backup = Backup();
  Must(DeleteCorpus(*store_, "old"));
  const Corpus later = Import("later", Cases(3));
  Must(SetAlias(*store_, "legal", "prod", AddVersion()));
  Must(AddModel(*store_, "news", "", "", ""));
  const int64_t job = Must(CreateJob(*store_, {JobKind::kTrain})).id;

  const auto other = Open();
  EXPECT_FALSE(Must(Restore(backup)).versions_unknown);
  EXPECT_EQ(Must(GetCorpus(*other, "old")).cases, 3);
  EXPECT_EQ(Must(other->CountContents()).corpora, 1);
  EXPECT_EQ(Must(ResolveModel(*other, {"legal", 0, "prod"}))
                .value_or(ModelIdentity())
                .version,
            1);
  EXPECT_EQ(AddVersion(), 3);
  EXPECT_EQ(Must(AddModel(*other, "news", "", "", "")).version, 2);
  EXPECT_GT(Must(CreateJob(*other, {JobKind::kTrain})).id, job);
  EXPECT_GT(Import("later", Cases(1)).id, later.id);
  EXPECT_EQ(Ask("PRAGMA integrity_check"), "ok");
  EXPECT_EQ(Ask("PRAGMA journal_mode"), "wal");
  EXPECT_EQ(FilesBesideTheStore(), 4);
}

TEST_F(Snapshots, WorkUnderWayCannotWriteIntoWhatWasRestored) {
  Import("news", Cases(2));
  Must(FinishJob(*store_, Must(CreateJob(*store_, {JobKind::kTrain})).id,
                 "done"));
  const std::string backup = Backup();

  // Another store, whose first corpus and job have the same ids.
  store_.reset();
  fs::remove(path_);
  store_ = Open();
  auto draft = Must(CorpusDraft::Begin(*store_, "other"));
  const OwnedJob job = Must(CreateJob(*store_, {JobKind::kTrain}));
  Must(Restore(backup));
  EXPECT_THAT(draft->Append(Cases(1, 10, 5)),
              Fails(Code::kAborted, "restored"));
  EXPECT_THAT(draft->Publish({}).status(), Fails(Code::kAborted, "restored"));
  draft.reset();
  EXPECT_TRUE(absl::IsCancelled(FinishJob(*store_, job.id, "late")));
  EXPECT_EQ(Ask("SELECT count(*) FROM cases"), "2");
  EXPECT_EQ(Must(GetJob(*store_, job.id)).outcome, "done");
}

TEST_F(Snapshots, BadBackupChangesNothing) {
  Import("old", Cases(100, 1000));
  const std::string backup = Backup();
  Import("later", Cases(1));
  const auto expect_refused = [&](const std::string& bytes, const char* words) {
    EXPECT_THAT(Restore(bytes).status(), Fails(Code::kInvalidArgument, words));
    EXPECT_EQ(Must(store_->CountContents()).corpora, 2);
  };
  expect_refused("", "is empty");
  expect_refused(std::string(8192, 'x'), "not one that");
  expect_refused(backup.substr(0, backup.size() - 1), "truncated");
  expect_refused(backup.substr(0, backup.size() - 512), "truncated");
  expect_refused(backup.substr(0, backup.size() - 4096), "truncated");
  expect_refused(std::string(backup).replace(40'960, 9000, 9000, 'x'),
                 "corrupt");
  const auto after = [&](const char* sql) {
    SQLite::Database(work_.Write("edited.db", backup), SQLite::OPEN_READWRITE)
        .exec(sql);
    return work_.Read("edited.db");
  };
  expect_refused(after("PRAGMA application_id = 7"), "not one that");
  expect_refused(after("PRAGMA user_version = 99"), "newer release");
  expect_refused(after("INSERT INTO aliases VALUES ('a', 'b', 1)"), "corrupt");
  expect_refused(after("DROP TABLE alias_moves"), "corrupt");
}

TEST_F(Snapshots, RestoreMendsAStoreHoweverItIsDamaged) {
  Import("news", Cases(100, 1000));
  const std::string backup = Backup();
  store_.reset();
  const std::string sound = work_.Read("data/pith.db");
  for (const size_t kept : {0, 200, 4096, 3 * 4096, 30 * 4096}) {
    for (const size_t junk : {size_t{0}, sound.size() - kept}) {
      SCOPED_TRACE(::testing::Message()
                   << kept << " bytes, and " << junk << " of junk");
      work_.Write("data/pith.db",
                  sound.substr(0, kept) + std::string(junk, 'x'));
      const auto restored = Restore(backup);
      ASSERT_TRUE(restored.ok()) << restored.status();
      EXPECT_EQ(restored->versions_unknown,
                kept + junk > 0 && kept < 30 * 4096);
      EXPECT_EQ(Must(GetCorpus(*Open(), "news")).cases, 100);
      EXPECT_EQ(Ask("PRAGMA integrity_check"), "ok");
    }
  }
}

TEST_F(Snapshots, RestoreBringsBackAStoreThatWasDeletedInUse) {
  AddVersion();
  const std::string backup = Backup();
  AddVersion();
  fs::remove(path_);
  Must(Restore(backup));
  EXPECT_EQ(AddVersion(), 3);
  EXPECT_EQ(Ask("SELECT count(*) FROM models"), "2");
}

TEST_F(Snapshots, RestoreLeavesAForeignFileAlone) {
  const std::string notes(9000, 'x');
  const auto snapshot = Must(Snapshot::Of(*store_));
  EXPECT_THAT(
      snapshot->RestoreTo(work_.Write("notes", notes), nullptr).status(),
      Fails(Code::kFailedPrecondition, "not a Pith store"));
  EXPECT_EQ(work_.Read("notes"), notes);
}

}  // namespace
}  // namespace pith::storage
