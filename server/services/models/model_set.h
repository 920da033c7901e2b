// Models that are held in memory, and need no store: the built-in ones, and a
// replica's.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model_file.h"
#include "storage/models.h"

namespace pith {

struct HeldModel {
  HeldModel(std::string_view name, int version,
            std::shared_ptr<const LoadedModel> model, std::string_view bytes);

  storage::ModelRecord record;
  std::shared_ptr<const LoadedModel> loaded;
  std::string_view file;
  std::shared_ptr<const std::string> owner;  // Of `file`, unless it is static.
};

// By name and version.
using ModelSet = std::vector<HeldModel>;

// Null if the set has no such model.
const HeldModel* FindIn(const ModelSet& models,
                        const storage::ModelReference& reference);

// The versions of a built-in model or, for an empty name, of all.
std::shared_ptr<const ModelSet> BuiltInSet(std::string_view name);

}  // namespace pith
