// Finds models by reference: the built-in ones, and those of the store or, on a
// replica, of a folder.
#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/model.h"
#include "server/services/lazy_store.h"
#include "server/services/models/folder.h"

namespace pith {

// As LoadModelFile, but a fault is the store's, and so DataLoss.
absl::StatusOr<std::shared_ptr<const LoadedModel>> LoadStoredModel(
    const storage::ModelRecord& record, std::string_view file);

// Thread-safe.
class ModelCatalog {
 public:
  ModelCatalog(LazyStore& store, LogFunction log) : store_(store), log_(log) {}

  // Serves the folder's models in place of the store's. Call it first before
  // any other use, and again to reload. On failure, what was served goes on.
  absl::Status ServeFolder(const std::filesystem::path& folder);

  // Why the folder does not load now, if that is so.
  absl::Status FolderStatus() const;

  // Resolves the reference afresh, and parses a file only the first time.
  absl::StatusOr<Model> Find(std::string_view reference);

  // Fills `file` too, unless it is null.
  absl::StatusOr<storage::ModelRecord> Get(std::string_view reference,
                                           std::string* file = nullptr);

  // The built-in models and then the others, from the first after `after`.
  absl::StatusOr<std::vector<storage::ModelRecord>> List(
      const storage::ModelReference& after, int limit);

 private:
  using Reference = storage::ModelReference;
  using Loaded = std::shared_ptr<const LoadedModel>;

  // Null if the name's models are the store's.
  std::shared_ptr<const ModelSet> SetFor(std::string_view name) const;
  absl::StatusOr<std::optional<storage::ModelRecord>> Look(
      const Reference& reference, std::string* file);
  absl::Status NotFound(const Reference& reference);

  absl::StatusOr<Model> Load(std::string_view reference);
  Loaded Recall(std::string_view checksum);
  void Remember(Loaded model);

  LazyStore& store_;
  const LogFunction log_;
  std::unique_ptr<ModelFolder> folder_;  // Only on a replica.
  std::mutex mutex_;
  std::list<Loaded> recent_;  // Of the store's, the last used first.
};

}  // namespace pith
