#include "storage/snapshot.h"

#include <cerrno>
#include <string>

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "storage/connection.h"
#include "storage/faults.h"
#include "storage/jobs.h"
#include "storage/reclaim.h"
#include "storage/schema.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kGzipMagic = "\x1f\x8b";

// Of SQLite's file header (sqlite.org/fileformat.html).
constexpr std::string_view kMagic = "SQLite format 3";
constexpr size_t kHeaderBytes = 100;
constexpr off_t kPageBytes = 4096;
constexpr off_t kJournalModeAt = 18;
constexpr std::string_view kWithLog = "\2\2";
constexpr std::string_view kWithoutLog = "\1\1";

absl::Status WriteAt(const os::File& file, off_t at, std::string_view bytes,
                     const fs::path& store) {
  return file.WriteAt(at, bytes) ? absl::OkStatus() : Explain(store, errno);
}

// Empty if there is none.
fs::path TemporaryFolder() {
  std::error_code none;
  return fs::temp_directory_path(none);
}

absl::Status CannotRead() {
  return absl::ErrnoToStatus(errno, "cannot read the backup");
}

absl::Status NotABackup() {
  return BadBackup("is not one that `pith backup` wrote");
}

absl::Status Receive(absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
                     const os::File& file, const fs::path& store) {
  std::string header;
  for (off_t size = 0;;) {
    const absl::StatusOr<std::string_view> piece = read();
    if (!piece.ok()) return piece.status();
    if (piece->empty()) {
      if (size == 0) return BadBackup("is empty");
      if (header.size() < kHeaderBytes) return NotABackup();
      return size % kPageBytes == 0 ? absl::OkStatus()
                                    : BadBackup("is truncated");
    }
    header += piece->substr(0, kHeaderBytes - header.size());
    if (header.starts_with(kGzipMagic))
      return BadBackup("is gzipped; unpack it");
    if (header.size() == kHeaderBytes && !header.starts_with(kMagic)) {
      return NotABackup();
    }
    absl::Status written = WriteAt(file, size, *piece, store);
    if (!written.ok()) return written;
    size += std::ssize(*piece);
  }
}

bool IsSound(Connection& connection) {
  Rows verdict = connection.Query("PRAGMA integrity_check(1)");
  return verdict.Next() && verdict[0].getString() == "ok" &&
         !connection.Query("PRAGMA foreign_key_check").Next();
}

}  // namespace

absl::Status BadBackup(std::string_view predicate) {
  return absl::InvalidArgumentError(fmt::format("the backup {}", predicate));
}

absl::StatusOr<std::unique_ptr<Snapshot>> Snapshot::Of(Store& store) {
  bool outdated = false;
  const auto copy = [&](const os::File& /*file*/, Connection& database) {
    return store.OutsideTransaction([&](Connection& connection) {
      outdated = connection.outdated();
      connection.CopyTo(database);
      return absl::OkStatus();
    });
  };
  auto snapshot = Make(store.path().parent_path(), store.path(), copy);
  if (!snapshot.ok() && !TemporaryFolder().empty()) {
    snapshot = Make(TemporaryFolder(), store.path(), copy);
  }
  // The copying kept in the file whatever was deleted meanwhile.
  if (!outdated && HasLog(store.path())) Shrink(store).IgnoreError();
  if (!snapshot.ok()) return snapshot;
  absl::Status status = (*snapshot)->CheckAndTidy();
  if (!status.ok()) return status;
  return snapshot;
}

absl::StatusOr<std::unique_ptr<Snapshot>> Snapshot::FromBackup(
    absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
    const fs::path& store) {
  fs::path folder = fs::absolute(store).parent_path();
  std::error_code unknown;
  while (!fs::exists(folder, unknown) && folder.has_relative_path()) {
    folder = folder.parent_path();  // The store's own is yet to be made.
  }
  if (!os::MayWrite(folder)) folder = TemporaryFolder();
  auto snapshot =
      Make(folder, store, [&](const os::File& file, Connection& /*database*/) {
        return Receive(read, file, store);
      });
  if (!snapshot.ok()) return snapshot;
  const absl::Status status = (*snapshot)->CheckAndTidy();
  if (status.ok()) return snapshot;
  if (status == NotAStore(store)) return NotABackup();
  if (IsNewerStore(status)) {
    return BadBackup("is from a newer release; upgrade Pith");
  }
  return absl::IsDataLoss(status) || absl::IsInternal(status)
             ? BadBackup("is truncated or corrupt")
             : status;
}

absl::StatusOr<std::unique_ptr<Snapshot>> Snapshot::Make(const fs::path& folder,
                                                         const fs::path& store,
                                                         Fill fill) try {
  std::unique_ptr<Snapshot> snapshot(new Snapshot);
  fs::path name = folder / ".pith-backup-";
  const os::File& file = snapshot->file_ = os::File::MakeUnique(name);
  if (!file) return Explain(store, errno);

  // SQLite needs the name only to open the file, and for a journal or a log.
  absl::Cleanup unname = [&] {
    std::error_code gone;
    fs::remove(name, gone);
  };
  Connection filler(name, 0);
  filler.database().exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  // Another, which has cached nothing when the header changes below.
  snapshot->store_ = Store::Over(std::make_unique<Connection>(name, 0), store);
  std::move(unname).Invoke();

  absl::Status status = fill(file, filler);
  if (status.ok()) status = WriteAt(file, kJournalModeAt, kWithoutLog, store);
  if (!status.ok()) return status;
  return snapshot;
} catch (const SQLite::Exception& exception) {
  return Explain(store, exception);
}

absl::Status Snapshot::CheckAndTidy() {
  std::vector<int64_t> corpora;
  std::vector<int64_t> jobs;
  absl::Status status = store_->OutsideTransaction([&](Connection& connection) {
    connection.database().exec(
        "PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF;"
        "PRAGMA synchronous = OFF; PRAGMA secure_delete = FAST");
    const absl::StatusOr<int> format = ReadFormat(connection, store_->path());
    if (!format.ok()) return format.status();
    if (*format == 0) return NotAStore(store_->path());
    if (!IsSound(connection)) return Corrupt(store_->path());
    if (*format < kFormatVersion) Migrate(connection, *format);
    if (!HasAllTables(connection)) return Corrupt(store_->path());
    connection.Execute(
        "UPDATE jobs SET state = ?, end_time = create_time"
        " WHERE state IN (?, ?)",
        JobState::kCancelled, JobState::kQueued, JobState::kRunning);
    corpora = connection.Numbers("SELECT id FROM corpora WHERE name IS NULL");
    jobs = connection.Numbers(
        "SELECT id FROM jobs WHERE state != ?"
        " AND EXISTS (SELECT * FROM results WHERE job = id)",
        JobState::kSucceeded);
    return absl::OkStatus();
  });
  for (const int64_t id : corpora)
    status.Update(DeleteHiddenCases(*store_, id));
  for (const int64_t id : jobs) status.Update(DeleteUnusedResults(*store_, id));
  if (!status.ok()) return status;
  return store_->Write([](Connection& connection) {
    connection.database().exec(
        "DELETE FROM corpora WHERE name IS NULL; DELETE FROM requests;"
        "DELETE FROM jobs WHERE state = 0; PRAGMA incremental_vacuum");
    return absl::OkStatus();
  });
}

absl::StatusOr<std::string> Snapshot::Header() const {
  std::string header(kHeaderBytes, '\0');
  if (!file_.ReadAt(0, header)) return CannotRead();
  return header.replace(kJournalModeAt, kWithLog.size(), kWithLog);
}

absl::Status Snapshot::WriteTo(
    absl::FunctionRef<absl::Status(std::string_view)> write) {
  std::string buffer(1 << 20, '\0');
  for (off_t at = 0;;) {
    const std::optional<std::string_view> piece = file_.ReadAt(at, buffer);
    if (!piece) return CannotRead();
    if (piece->empty()) return absl::OkStatus();
    // As in any store, so that opening the backup does not rewrite it.
    if (at == 0) kWithLog.copy(&buffer[kJournalModeAt], kWithLog.size());
    absl::Status status = write(*piece);
    if (!status.ok()) return status;
    at += std::ssize(*piece);
  }
}

}  // namespace pith::storage
