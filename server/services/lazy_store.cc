#include "server/services/lazy_store.h"

#include <fmt/format.h>

#include "engine/status.h"

namespace pith {

absl::StatusOr<storage::Store*> LazyStore::OpenOrCreate() {
  if (path_.empty()) {
    return absl::FailedPreconditionError(
        "this daemon is a replica, which serves a folder of models and has no "
        "store; call the daemon that has one");
  }
  const std::lock_guard lock(mutex_);
  if (store_ == nullptr) {
    PITH_ASSIGN_OR_RETURN(store_, storage::Store::Open(path_));
  }
  return store_.get();
}

absl::StatusOr<storage::Store*> LazyStore::OpenExisting() {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, OpenIfPresent());
  if (store != nullptr) return store;
  return absl::FailedPreconditionError(
      fmt::format("there is no store at {:?}; check --db", path_.string()));
}

absl::StatusOr<storage::Store*> LazyStore::OpenIfPresent() {
  if (const std::lock_guard lock(mutex_); store_ != nullptr) {
    return store_.get();
  }
  // For a replica, or a path that cannot be looked at, Open has the reason.
  std::error_code hidden;
  const bool absent =
      !path_.empty() && (std::filesystem::exists(path_, hidden)
                             ? std::filesystem::file_size(path_, hidden) == 0
                             : !hidden);
  if (absent) return nullptr;
  return OpenOrCreate();
}

}  // namespace pith
