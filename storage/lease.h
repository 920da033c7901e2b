// Proof, to every process on the store, that a piece of work has a live owner.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <absl/status/statusor.h>

#include "storage/store.h"

namespace pith::storage {

// A lock on one byte of a file beside the store. The kernel lets go of it
// however its owner dies, so there are no heartbeats to miss.
class Lease {
 public:
  enum Kind { kJob, kCorpus };

  // Empty if somebody holds it, in this process or another.
  static absl::StatusOr<std::optional<Lease>> Take(const Store& store,
                                                   Kind kind, int64_t id);
  // For a row that this thread has inserted, and not yet committed.
  static absl::StatusOr<Lease> TakeNew(const Store& store, Kind kind,
                                       int64_t id);
  static bool IsHeld(const Store& store, Kind kind, int64_t id);

  Lease() = default;
  Lease(Lease&& other) noexcept : file_(std::exchange(other.file_, -1)) {}
  Lease& operator=(Lease&& other) noexcept {
    std::swap(file_, other.file_);
    return *this;
  }
  ~Lease();

 private:
  explicit Lease(int file) : file_(file) {}

  int file_ = -1;
};

}  // namespace pith::storage
