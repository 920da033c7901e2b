// The store, opened at its first use, so that work that needs none succeeds
// where none can be had.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include <absl/status/statusor.h>

#include "storage/store.h"

namespace pith {

// Thread-safe. A failure to open is not remembered: the next call tries again.
class LazyStore {
 public:
  // With an empty path, as on a replica, there is never a store.
  explicit LazyStore(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }

  // Only for work that adds to the store. Never null.
  absl::StatusOr<storage::Store*> OpenOrCreate();

  // For work that has no meaning without one. Never null.
  absl::StatusOr<storage::Store*> OpenExisting();

  // Null if there is none, which to a reader is the same as an empty one.
  absl::StatusOr<storage::Store*> OpenIfPresent();

 private:
  const std::filesystem::path path_;
  std::mutex mutex_;
  std::unique_ptr<storage::Store> store_;
};

}  // namespace pith
