#include "storage/store.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <absl/cleanup/cleanup.h>
#include <absl/time/clock.h>
#include <sqlite3.h>

#include "os/files.h"
#include "storage/connection.h"
#include "storage/faults.h"
#include "storage/jobs.h"
#include "storage/lease.h"
#include "storage/schema.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;

// The transaction that this thread is in, which nested calls join.
struct Transaction {
  const Store* store = nullptr;
  Connection* connection = nullptr;
};
thread_local Transaction open_transaction;

constexpr const char* kSettings = R"sql(
  PRAGMA synchronous = FULL;
  PRAGMA foreign_keys = ON;
  PRAGMA trusted_schema = OFF;
  PRAGMA journal_size_limit = 16777216;
  -- Debian's default would write every freed page again, through the log.
  PRAGMA secure_delete = FAST;
)sql";

// A process that still has a deleted store open must not share the index of its
// log with a new store of that name.
void ForgetEarlierStore(const fs::path& path) {
  const fs::path index = fs::path(path) += "-shm";
  std::error_code unknown;
  if (!fs::exists(index, unknown)) return;
  const absl::StatusOr<Lease> turn =
      Lease::TakeWriteTurn(path, absl::Now() + absl::Seconds(1));
  if (turn.ok() && !fs::exists(path, unknown)) fs::remove(index, unknown);
}

// SQLite would make the file readable by all, and gives its mode to the log.
absl::Status MakeFile(const fs::path& path) {
  if (std::error_code unknown; fs::exists(path, unknown)) {
    // SQLite takes a file of one byte for an empty one, and overwrites it.
    const bool fit =
        fs::is_regular_file(path, unknown) && fs::file_size(path, unknown) != 1;
    return fit ? absl::OkStatus() : NotAStore(path);
  }
  ForgetEarlierStore(path);
  return os::MakePrivateFile(path) ? absl::OkStatus() : Explain(path, errno);
}

// Looks without changing a byte, whoever's file it is.
absl::StatusOr<int> PeekAtFormat(Connection& connection, const fs::path& path) {
  const auto keep_log = [&](bool keep) {
    sqlite3_db_config(connection.database().getHandle(),
                      SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep, nullptr);
  };
  std::error_code ignored;
  keep_log(fs::exists(LogOf(path), ignored));
  absl::StatusOr<int> format = ReadFormat(connection, path);
  if (format.ok()) keep_log(false);
  return format;
}

bool UsesLog(Connection& connection) {
  Rows mode = connection.Query("PRAGMA journal_mode");
  return mode.Next() && mode[0].getString() == "wal";
}

absl::Status Upgrade(Connection& connection, const fs::path& path,
                     absl::Time deadline) {
  const absl::StatusOr<Lease> turn = Lease::TakeWriteTurn(path, deadline);
  if (!turn.ok()) return turn.status();
  connection.database().exec(
      "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
      "BEGIN IMMEDIATE");
  const absl::StatusOr<int> format = ReadFormat(connection, path);
  if (!format.ok()) return format.status();
  Migrate(connection, *format);
  connection.Execute("COMMIT");
  return absl::OkStatus();
}

// Each connection sees the current format, by a migration or through views.
absl::StatusOr<std::unique_ptr<Connection>> Connect(const fs::path& path,
                                                    int lock_timeout_ms,
                                                    bool to_write) {
  auto connection = std::make_unique<Connection>(path, lock_timeout_ms);
  const absl::StatusOr<int> format = PeekAtFormat(*connection, path);
  if (!format.ok()) return format.status();
  connection->database().exec(kSettings);
  if (*format == kFormatVersion && UsesLog(*connection)) return connection;
  if (!connection->read_only() && (to_write || *format == 0)) {
    absl::Status status = Upgrade(
        *connection, path, absl::Now() + absl::Milliseconds(lock_timeout_ms));
    if (!status.ok()) return status;
    return connection;
  }
  if (*format == 0) return ReadOnly(path);
  if (*format < kFormatVersion) ViewAsCurrent(*connection);
  connection->set_outdated();
  return connection;
}

bool FileHasMoved(Connection& connection) {
  int moved = 0;
  sqlite3_file_control(connection.database().getHandle(), "main",
                       SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(
    const fs::path& path, const StoreOptions& options) {
  const absl::StatusOr<fs::path> real = RealPath(path);
  if (!real.ok()) return real.status();
  if (absl::Status made = MakeFile(*real); !made.ok()) return made;

  std::unique_ptr<Store> store(new Store(*real, options));
  // While a store is being set up, SQLite may refuse a connection outright.
  const absl::Time deadline =
      absl::Now() + absl::Milliseconds(options.lock_timeout_ms);
  while (true) {
    absl::Status status =
        store->OutsideTransaction([](Connection&) { return absl::OkStatus(); });
    if (status.ok()) return store;
    if (!absl::IsUnavailable(status) || absl::Now() >= deadline) return status;
    absl::SleepFor(absl::Milliseconds(5));
  }
}

std::unique_ptr<Store> Store::Over(std::unique_ptr<Connection> connection,
                                   const fs::path& path) {
  std::unique_ptr<Store> store(new Store(path, {}));
  store->sole_ = std::move(connection);
  return store;
}

absl::StatusOr<fs::path> Store::RealPath(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) return Explain(path, error.value());
  return real;
}

Store::Store(fs::path path, const StoreOptions& options)
    : path_(std::move(path)), options_(options) {}

Store::~Store() = default;

absl::StatusOr<Contents> Store::CountContents() {
  Contents contents;
  absl::Status status = Read([&](Connection& connection) {
    contents.corpora = *connection.Number("SELECT count(name) FROM corpora");
    contents.models = *connection.Number("SELECT count(*) FROM models");
    contents.runs =
        *connection.Number("SELECT count(*) FROM jobs WHERE kind = ? AND state",
                           JobKind::kEvaluate);
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  for (const fs::path& path : {path_, LogOf(path_)}) {
    std::error_code absent;
    const uintmax_t bytes = fs::file_size(path, absent);
    if (!absent) contents.bytes += bytes;
  }
  return contents;
}

absl::Status Store::BringUpToDate() {
  return WithConnection(/*to_write=*/true,
                        [](Connection&) { return absl::OkStatus(); });
}

bool Store::HasMoved() {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(
      idle_, [](const auto& connection) { return FileHasMoved(*connection); });
}

void Store::CloseConnections() {
  const std::lock_guard lock(mutex_);
  ++closings_;
  idle_.clear();
}

absl::Status Store::Atomically(absl::FunctionRef<absl::Status()> writes) {
  return Write([&](Connection&) { return writes(); });
}

absl::Status Store::Read(Body body) {
  if (open_transaction.store == this) return body(*open_transaction.connection);
  return OutsideTransaction([&](Connection& connection) {
    return Transact(connection, "BEGIN", body);
  });
}

absl::Status Store::Write(Body body) {
  if (open_transaction.store == this) return body(*open_transaction.connection);
  return InWriteTurn([&](Connection& connection) {
    return Transact(connection, "BEGIN IMMEDIATE", [&](Connection&) {
      // A later release may have migrated the store since it was opened.
      const absl::StatusOr<int> format = ReadFormat(connection, path_);
      return format.ok() ? body(connection) : format.status();
    });
  });
}

absl::Status Store::InWriteTurn(Body body) {
  if (sole_ != nullptr) return OutsideTransaction(body);
  return WithConnection(/*to_write=*/true, [&](Connection& connection) {
    if (connection.read_only()) return ReadOnly(path_);
    if (FileHasMoved(connection)) {  // What is written now would be lost.
      return StoreFault(absl::StatusCode::kFailedPrecondition, path_,
                        "was moved or deleted while in use; restart Pith, or "
                        "restore a backup with `pith restore`");
    }
    const absl::Time deadline =
        absl::Now() + absl::Milliseconds(options_.lock_timeout_ms);
    const absl::StatusOr<Lease> turn = Lease::TakeWriteTurn(path_, deadline);
    if (!turn.ok()) return turn.status();
    connection.set_lock_timeout_ms(
        absl::ToInt64Milliseconds(deadline - absl::Now()));
    return body(connection);
  });
}

absl::Status Store::Transact(Connection& connection, const char* begin,
                             Body body) {
  const absl::Cleanup leave = [outer = open_transaction] {
    open_transaction = outer;
  };
  open_transaction = {this, &connection};
  connection.Execute(begin);
  absl::Status status = body(connection);
  connection.Execute(status.ok() ? "COMMIT" : "ROLLBACK");
  return status;
}

absl::Status Store::OutsideTransaction(Body body) {
  return WithConnection(/*to_write=*/false, body);
}

absl::Status Store::WithConnection(bool to_write, Body body) {
  constexpr size_t kMostIdle = 16;  // Each may cache 2 MB.
  try {
    if (sole_ != nullptr) return body(*sole_);
    const int closings = closings_;
    // An exception closes the connection, which rolls its transaction back.
    absl::StatusOr<std::unique_ptr<Connection>> connection =
        TakeConnection(to_write);
    if (!connection.ok()) return connection.status();
    (*connection)->set_lock_timeout_ms(options_.lock_timeout_ms);
    absl::Status status = body(**connection);
    const std::lock_guard lock(mutex_);
    // A read-only one is not kept, so that a mended store works at once.
    if (!(*connection)->read_only() && !(*connection)->outdated() &&
        idle_.size() < kMostIdle && closings == closings_) {
      idle_.push_back(*std::move(connection));
    }
    return status;
  } catch (const SQLite::Exception& exception) {
    return Explain(path_, exception);
  }
}

absl::StatusOr<std::unique_ptr<Connection>> Store::TakeConnection(
    bool to_write) {
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }
  return Connect(path_, options_.lock_timeout_ms, to_write);
}

}  // namespace pith::storage
