// Finds models by reference: the built-in ones, and those of the store or, on a
// replica, of a folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/methods/model.h"
#include "server/lazy_store.h"
#include "storage/models.h"

namespace pith {

// What a model file holds, ready to serve.
struct LoadedModel {
  // Takes a case's Fingerprint.
  bool WasTrainedOn(uint64_t fingerprint) const;

  std::string checksum;
  Model model;
  std::vector<uint64_t> fingerprints;  // Ascending.
};

struct ServedModel {
  // For MethodContext::find_model.
  std::shared_ptr<const Model> model() const {
    return {loaded, &loaded->model};
  }

  std::string name;  // The exact version: "legal@2".
  std::shared_ptr<const LoadedModel> loaded;
};

class ModelShelf;

// Thread-safe.
class ModelCatalog {
 public:
  explicit ModelCatalog(LazyStore& store);
  ~ModelCatalog();

  // Serves the folder's models in place of the store's; call it again to
  // reload. On failure, what was served before goes on being served.
  absl::Status ServeFolder(const std::filesystem::path& folder);

  // Resolves the reference afresh, and parses a file only the first time.
  absl::StatusOr<ServedModel> Find(std::string_view reference);

  // Fills `file` too, unless it is null.
  absl::StatusOr<storage::ModelRecord> Get(std::string_view reference,
                                           std::string* file = nullptr);

  // The built-in models and then the others, from the first after `after`.
  absl::StatusOr<std::vector<storage::ModelRecord>> List(
      const storage::ModelReference& after, int limit);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pith
