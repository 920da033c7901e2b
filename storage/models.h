// Models: names that hold numbered files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include "storage/store.h"

namespace pith::storage {

// A version by its number, by an alias or, with neither, the newest.
struct ModelReference {
  std::string name;
  int version = 0;
  std::string alias;
};

struct ModelIdentity {
  int version = 0;
  std::string checksum;
};

struct ModelRecord {
  std::string name;
  int version = 0;
  std::string checksum;
  std::string facts;  // What a list shows of the file. Opaque here.
  std::optional<absl::Time> create_time;
  std::vector<std::string> aliases;  // Sorted.
};

absl::Status NoSuchVersion(std::string_view name, int version);

// Stores the next version of `name`. No number is ever used twice.
absl::StatusOr<ModelRecord> AddModel(Store& store, std::string_view name,
                                     std::string_view checksum,
                                     std::string_view facts,
                                     std::string_view file);

// One indexed read, cheap enough for every request. Empty if there is none.
absl::StatusOr<std::optional<ModelIdentity>> ResolveModel(
    Store& store, const ModelReference& reference);

// Fills `file` too, unless it is null. Empty if there is none.
absl::StatusOr<std::optional<ModelRecord>> GetModel(
    Store& store, const ModelReference& reference, std::string* file);

// By name and version, from the first after `after`.
absl::StatusOr<std::vector<ModelRecord>> ListModels(Store& store,
                                                    const ModelReference& after,
                                                    int limit);

// All or none. Fails with FailedPrecondition if an alias points at one.
absl::Status DeleteModels(Store& store, std::string_view name,
                          const std::vector<int>& versions);

}  // namespace pith::storage
