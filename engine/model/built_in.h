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

// Those of the newest version of "default".
const Parameters& DefaultParameters();

// The model's own ranker or, if it is null or has none, the default's.
const QuestionModel& RankerOf(const Parameters* model);

}  // namespace pith
