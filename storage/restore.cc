// Snapshot::RestoreTo

#include <algorithm>
#include <map>
#include <string>

#include <absl/time/clock.h>
#include <sqlite3.h>

#include "storage/connection.h"
#include "storage/faults.h"
#include "storage/lease.h"
#include "storage/snapshot.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;

// The highest number used, by the name of a model or of a table.
using Counters = std::map<std::string, int64_t>;

// False if damage kept it from reading them all.
bool ReadCounters(Connection& connection, const char* sql, Counters& counters) {
  try {
    for (Rows rows = connection.Query(sql); rows.Next();) {
      int64_t& counter = counters[rows[0].getString()];
      counter = std::max(counter, rows[1].getInt64());
    }
    return true;
  } catch (const SQLite::Exception&) {
    return false;
  }
}

// Raises the snapshot's counters to the store's. False if those of the models
// are lost.
bool CarryCounters(Connection& store, Connection& snapshot) {
  Counters versions;
  const bool known =
      ReadCounters(store, "SELECT name, last_version FROM model_names",
                   versions) ||
      ReadCounters(store, "SELECT name, version FROM models", versions);
  for (const auto& [name, last] : versions) {
    snapshot.Execute(
        "INSERT INTO model_names VALUES (?1, ?2) ON CONFLICT DO UPDATE"
        " SET last_version = max(last_version, ?2)",
        name, last);
  }
  Counters ids;
  for (Connection* side : {&store, &snapshot}) {
    ReadCounters(*side, "SELECT name, seq FROM sqlite_sequence", ids);
  }
  snapshot.Execute("DELETE FROM sqlite_sequence");
  for (const auto& [table, last] : ids) {
    snapshot.Execute("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last);
  }
  return known;
}

// SQLite writes nothing to a file whose header it cannot read. This goes
// through its own descriptor: closing another would drop the process's locks.
void MendHeader(const fs::path& path, std::string_view header) {
  Connection connection(path, 0);
  try {
    connection.Execute("PRAGMA application_id");
  } catch (const SQLite::Exception& exception) {
    if (exception.getErrorCode() != SQLITE_NOTADB) return;
    sqlite3_file* file = nullptr;
    sqlite3_file_control(connection.database().getHandle(), "main",
                         SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    const int result = file->pMethods->xWrite(
        file, header.data(), static_cast<int>(header.size()), 0);
    if (result != SQLITE_OK) throw SQLite::Exception("cannot write", result);
  }
}

// Fails unless `path` is a store of this release or an earlier one, however
// damaged. Makes one if nothing is there.
absl::Status CheckReplaceable(const fs::path& path) {
  std::error_code unknown;
  const bool was_written = fs::exists(LockFileOf(path), unknown) &&
                           fs::is_regular_file(path, unknown);
  const absl::Status status = Store::Open(path).status();
  const bool damaged =
      absl::IsDataLoss(status) || (was_written && status == NotAStore(path));
  return damaged ? absl::OkStatus() : status;
}

}  // namespace

absl::StatusOr<Snapshot::Restored> Snapshot::RestoreTo(const fs::path& path,
                                                       Store* open) {
  if (open != nullptr && open->HasMoved()) {
    // These connections are the last to know the lost file's counters.
    open->OutsideTransaction([&](Connection& lost) {
          return store_->Write([&](Connection& own) {
            CarryCounters(lost, own);
            return absl::OkStatus();
          });
        })
        .IgnoreError();
    open->CloseConnections();
  }
  const absl::StatusOr<fs::path> real = Store::RealPath(path);
  if (!real.ok()) return real.status();
  if (absl::Status fit = CheckReplaceable(*real); !fit.ok()) return fit;
  const absl::StatusOr<std::string> header = Header();
  if (!header.ok()) return header.status();

  Restored restored;
  absl::Status status = store_->OutsideTransaction([&](Connection& own) {
    const int timeout_ms = StoreOptions().lock_timeout_ms;
    if (!IsWritable(*real)) return ReadOnly(*real);
    // Held to the end, so that no version is numbered after the counters are
    // read.
    const absl::StatusOr<Lease> turn = Lease::TakeWriteTurn(
        *real, absl::Now() + absl::Milliseconds(timeout_ms));
    if (!turn.ok()) return turn.status();
    MendHeader(*real, *header);
    Connection store(*real, timeout_ms);
    // With this, SQLite puts up with a damaged schema and a truncated file.
    sqlite3_db_config(store.database().getHandle(),
                      SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
    restored.versions_unknown = !CarryCounters(store, own);
    own.CopyTo(store);
    store.EmptyLog();
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return restored;
}

}  // namespace pith::storage
