#include "storage/store.h"

#include <sys/stat.h>

#include <cerrno>
#include <system_error>

#include <absl/cleanup/cleanup.h>
#include <absl/time/clock.h>
#include <sqlite3.h>

#include "storage/connection.h"
#include "storage/faults.h"
#include "storage/jobs.h"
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

// Returns an errno. Folders that it makes are private, as XDG asks.
int MakeFolders(const fs::path& folder) {
  if (mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST) return 0;
  if (errno != ENOENT) return errno;
  const int error = MakeFolders(folder.parent_path());
  if (error != 0) return error;
  return mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST ? 0 : errno;
}

// SQLite would make the file readable by all, and gives its mode to the log.
// This opens nothing: closing a file drops all of a process's locks on it.
absl::Status MakeFile(const fs::path& path) {
  if (struct stat file{}; stat(path.c_str(), &file) == 0) {
    // SQLite takes a file of one byte for an empty one, and overwrites it.
    return S_ISREG(file.st_mode) && file.st_size != 1 ? absl::OkStatus()
                                                      : NotAStore(path);
  }
  int error = MakeFolders(path.parent_path());
  if (error == 0 && mknod(path.c_str(), S_IFREG | 0600, 0) != 0) error = errno;
  return error == 0 || error == EEXIST ? absl::OkStatus()
                                       : Explain(path, error);
}

// Looks without changing a byte, whoever's file it is.
absl::StatusOr<bool> IsReady(const fs::path& path, int patience_ms) {
  std::error_code ignored;
  const bool had_log = fs::exists(LogOf(path), ignored);
  try {
    Connection connection(path, patience_ms);
    sqlite3_db_config(connection.database().getHandle(),
                      SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log, nullptr);
    const absl::StatusOr<int> version = ReadFormat(connection, path);
    if (!version.ok()) return version.status();
    Rows mode = connection.Query("PRAGMA journal_mode");
    return *version == kFormatVersion &&
           (connection.read_only() ||
            (mode.Next() && mode[0].getString() == "wal"));
  } catch (const SQLite::Exception& exception) {
    return Explain(path, exception);
  }
}

bool HasMoved(Connection& connection) {
  int moved = 0;
  sqlite3_file_control(connection.database().getHandle(), "main",
                       SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(
    const fs::path& path, const StoreOptions& options) {
  // Processes that reach the store by different links must share its leases.
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) return Explain(path, error.value());
  if (absl::Status made = MakeFile(real); !made.ok()) return made;

  std::unique_ptr<Store> store(new Store(real, options));
  // Of two processes that set a store up at once, SQLite refuses one outright.
  const absl::Time deadline =
      absl::Now() + absl::Milliseconds(options.patience_ms);
  absl::Status status = store->SetUp();
  while (absl::IsUnavailable(status) && absl::Now() < deadline) {
    absl::SleepFor(absl::Milliseconds(5));
    status = store->SetUp();
  }
  if (!status.ok()) return status;
  return store;
}

Store::Store(fs::path path, const StoreOptions& options)
    : path_(std::move(path)), options_(options) {}

Store::~Store() = default;

absl::Status Store::SetUp() {
  const absl::StatusOr<bool> ready = IsReady(path_, options_.patience_ms);
  if (!ready.ok() || *ready) return ready.status();
  absl::Status status = OutsideTransaction([](Connection& connection) {
    connection.database().exec(
        "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return Transact("BEGIN IMMEDIATE", [&](Connection& connection) {
    const absl::StatusOr<int> version = ReadFormat(connection, path_);
    if (version.ok()) Migrate(connection, *version);
    return version.status();
  });
}

absl::StatusOr<Census> Store::TakeCensus() {
  Census census;
  const absl::Status status = Read([&](Connection& connection) {
    census.corpora = *connection.Number("SELECT count(name) FROM corpora");
    census.models = *connection.Number("SELECT count(*) FROM models");
    census.runs =
        *connection.Number("SELECT count(*) FROM jobs WHERE kind = ? AND state",
                           JobKind::kEvaluate);
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  for (const fs::path& path : {path_, LogOf(path_)}) {
    if (struct stat file{}; stat(path.c_str(), &file) == 0) {
      census.bytes += file.st_size;
    }
  }
  return census;
}

absl::Status Store::Atomically(absl::FunctionRef<absl::Status()> writes) {
  return Write([&](Connection&) { return writes(); });
}

absl::Status Store::Write(Body body) {
  return Transact("BEGIN IMMEDIATE", [&](Connection& connection) {
    if (HasMoved(connection)) {  // What is written now would be lost.
      return StoreFault(absl::StatusCode::kFailedPrecondition, path_,
                        "was moved or deleted while in use; restart Pith");
    }
    // A later release may have migrated the store since it was opened.
    const absl::StatusOr<int> version = ReadFormat(connection, path_);
    return version.ok() ? body(connection) : version.status();
  });
}

absl::Status Store::Transact(const char* begin, Body body) {
  if (open_transaction.store == this) return body(*open_transaction.connection);
  return OutsideTransaction([&](Connection& connection) {
    const absl::Cleanup leave = [outer = open_transaction] {
      open_transaction = outer;
    };
    open_transaction = {this, &connection};
    connection.Execute(begin);
    absl::Status status = body(connection);
    connection.Execute(status.ok() ? "COMMIT" : "ROLLBACK");
    return status;
  });
}

absl::Status Store::OutsideTransaction(Body body) {
  constexpr size_t kMostIdle = 16;  // Each may cache 2 MB.
  try {
    // An exception closes the connection, which rolls its transaction back.
    std::unique_ptr<Connection> connection = TakeConnection();
    absl::Status status = body(*connection);
    const std::lock_guard lock(mutex_);
    // A read-only one is not kept, so that a mended store works at once.
    if (!connection->read_only() && idle_.size() < kMostIdle) {
      idle_.push_back(std::move(connection));
    }
    return status;
  } catch (const SQLite::Exception& exception) {
    return Explain(path_, exception);
  }
}

std::unique_ptr<Connection> Store::TakeConnection() {
  std::unique_ptr<Connection> connection;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    connection = std::move(idle_.back());
    idle_.pop_back();
  }
  if (connection == nullptr) {
    connection = std::make_unique<Connection>(path_, options_.patience_ms);
    connection->database().exec(kSettings);
  }
  connection->set_patience_ms(options_.patience_ms);
  return connection;
}

}  // namespace pith::storage
