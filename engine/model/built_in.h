// The models that are compiled into the program.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/model/model_file.h"

namespace pith {

struct BuiltInModel {
  std::string_view name;
  int version;
  std::string_view (*file)();
  // Parses the file at the first call.
  const std::shared_ptr<const LoadedModel>& (*load)();
};

// By name and version.
std::span<const BuiltInModel> BuiltInModels();

}  // namespace pith
