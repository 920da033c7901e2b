#include "storage/backup.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

#include <SQLiteCpp/Backup.h>
#include <absl/cleanup/cleanup.h>
#include <sqlite3.h>

#include "storage/connection.h"
#include "storage/faults.h"

namespace pith::storage {
namespace {

// A copy of a corrupt store would pass for a backup, and replace a good one.
absl::Status CheckPages(Connection& connection) {
  Rows verdict = connection.Query("PRAGMA quick_check(1)");
  if (verdict.Next() && verdict[0].getString() == "ok") return absl::OkStatus();
  throw SQLite::Exception("corrupt", SQLITE_CORRUPT);
}

// Returns a descriptor of the copy, whose only name is gone before the copying
// starts, so that a crash leaves nothing.
absl::StatusOr<int> CopyInto(const std::filesystem::path& folder,
                             Store& store) {
  std::string name = folder / ".pith-backup-XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0) return Explain(store.path(), errno);
  const absl::Status status =
      store.OutsideTransaction([&](Connection& connection) {
        absl::Cleanup unname = [&] { unlink(name.c_str()); };
        SQLite::Database copy(name, SQLite::OPEN_READWRITE);
        copy.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
        std::move(unname).Invoke();
        // In one step, and so of one moment. In WAL mode no writer waits for
        // it.
        const int result =
            SQLite::Backup(copy, connection.database()).executeStep();
        if (result != SQLITE_DONE) throw SQLite::Exception("locked", result);
        return absl::OkStatus();
      });
  if (status.ok()) return file;
  close(file);
  return status;
}

}  // namespace

absl::Status Backup(Store& store,
                    absl::FunctionRef<absl::Status(std::string_view)> write) {
  absl::Status sound = store.Read(CheckPages);
  if (!sound.ok()) return sound;
  absl::StatusOr<int> file = CopyInto(store.path().parent_path(), store);
  if (std::error_code none; !file.ok()) {
    const auto folder = std::filesystem::temp_directory_path(none);
    if (!none) file = CopyInto(folder, store);
  }
  if (!file.ok()) return file.status();
  const absl::Cleanup release = [&] { close(*file); };

  std::string piece(1 << 20, '\0');
  while (true) {
    const ssize_t size = read(*file, piece.data(), piece.size());
    if (size < 0) return absl::ErrnoToStatus(errno, "cannot read the backup");
    if (size == 0) return absl::OkStatus();
    absl::Status status = write({piece.data(), static_cast<size_t>(size)});
    if (!status.ok()) return status;
  }
}

}  // namespace pith::storage
