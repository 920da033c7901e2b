// Proof, to every process on the store, that a piece of work has a live owner.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include "os/files.h"

namespace pith::storage {

// A lock on one byte of a file beside the store. The kernel lets go of it
// however its owner dies, so there are no heartbeats to miss.
class Lease {
 public:
  enum Kind { kJob, kCorpus };

  // Empty if somebody holds it, in this process or another.
  static absl::StatusOr<std::optional<Lease>> Take(
      const std::filesystem::path& store, Kind kind, int64_t id);
  // For a row that this thread has inserted, and not yet committed.
  static absl::StatusOr<Lease> TakeNew(const std::filesystem::path& store,
                                       Kind kind, int64_t id);
  static bool IsHeld(const std::filesystem::path& store, Kind kind, int64_t id);

  // The right to commit or to checkpoint, which one connection has at a time.
  // SQLite before 3.51.3 can lose a commit that resets the log while another
  // connection starts a checkpoint (sqlite.org/wal.html#walresetbug). Its own
  // write lock does not prevent that, since a checkpoint may go without it.
  // The checkpoint of a closing connection needs no turn: SQLite runs it only
  // once it has locked every other connection out.
  static absl::StatusOr<Lease> TakeWriteTurn(const std::filesystem::path& store,
                                             absl::Time deadline);

  Lease() = default;

 private:
  explicit Lease(os::File file) : file_(std::move(file)) {}

  os::File file_;
};

inline std::filesystem::path LockFileOf(std::filesystem::path store) {
  return store += "-lock";
}

}  // namespace pith::storage
