// The store: one SQLite file, which many threads and processes may share.
//
// Every function of storage/ may fail with ResourceExhausted (a full disk),
// FailedPrecondition (read-only), Unavailable (locked) or DataLoss (corrupt),
// and then has changed nothing. A write that returned survives a power cut.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

namespace pith::storage {

class Connection;

// Rises with each migration.
inline constexpr int kFormatVersion = 2;

struct StoreOptions {
  // How long to wait for another writer before giving up.
  int lock_timeout_ms = 5000;
};

struct Contents {
  uint64_t bytes = 0;  // On disk, with the log.
  int corpora = 0;
  int models = 0;  // Versions.
  int runs = 0;
};

class Store {
 public:
  // Creates the store if there is none, for its owner only. A newer store, or a
  // file that is no store, is refused and left as is. An older one is read as
  // it is, so that a look at an old backup does not change it, and is migrated
  // by the first write.
  static absl::StatusOr<std::unique_ptr<Store>> Open(
      const std::filesystem::path& path, const StoreOptions& options = {});
  ~Store();

  // Absolute and without links: the same for every process that shares a store.
  static absl::StatusOr<std::filesystem::path> RealPath(
      const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }

  absl::StatusOr<Contents> CountContents();

  // Migrates an older store now, which makes reading it quicker.
  absl::Status BringUpToDate();

  // Whether its file was deleted, moved or replaced. Then writes fail, and
  // reads still see the old file, until CloseConnections.
  bool HasMoved();
  void CloseConnections();

  // Makes all that this thread does to the store in `writes` one transaction.
  absl::Status Atomically(absl::FunctionRef<absl::Status()> writes);

  // The rest is for storage/, which alone can see into a Connection. Read and
  // Write are transactions, which commit only if `body` succeeds.
  using Body = const std::function<absl::Status(Connection&)>&;
  absl::Status Read(Body body);
  absl::Status Write(Body body);
  absl::Status OutsideTransaction(Body body);  // Only to read.
  absl::Status InWriteTurn(Body body);         // Outside a transaction too.

  // A store for one thread, of a database that nobody else can open. Its
  // failures name `path`.
  static std::unique_ptr<Store> Over(std::unique_ptr<Connection> connection,
                                     const std::filesystem::path& path);

 private:
  Store(std::filesystem::path path, const StoreOptions& options);

  absl::Status Transact(Connection& connection, const char* begin, Body body);
  absl::StatusOr<std::unique_ptr<Connection>> TakeConnection(bool to_write);
  absl::Status WithConnection(bool to_write, Body body);

  const std::filesystem::path path_;
  const StoreOptions options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
  std::atomic<int> closings_ = 0;  // A connection from before one is not kept.
  std::unique_ptr<Connection> sole_;  // If set, there is no other. See Over.
};

}  // namespace pith::storage
