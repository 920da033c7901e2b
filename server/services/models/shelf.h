// Models that need no store: the built-in ones, and a replica's.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/model/model_file.h"
#include "storage/models.h"

namespace pith {

struct ShelvedModel {
  storage::ModelRecord record;
  std::shared_ptr<const LoadedModel> loaded;
  std::string_view file;
  std::shared_ptr<const std::string> owner;  // Of `file`, unless it is static.
};

// By name and version.
using Shelf = std::vector<ShelvedModel>;

// Null if the shelf has no such model.
const ShelvedModel* FindOnShelf(const Shelf& shelf,
                                const storage::ModelReference& reference);

inline constexpr std::array<std::string_view, 2> kBuiltInNames = {"classic",
                                                                  "default"};
bool IsBuiltIn(std::string_view name);

// Fails unless users may keep models under the name.
absl::Status CheckOwnModelName(std::string_view name);

// The versions of a built-in model.
absl::StatusOr<std::shared_ptr<const Shelf>> BuiltInShelf(
    std::string_view name);

// The models that the folder's index.json lists. Without an index, its files
// NAME@VERSION.pith, and NAME.pith as version 1.
absl::StatusOr<std::shared_ptr<const Shelf>> ReadShelf(
    const std::filesystem::path& folder);

}  // namespace pith
