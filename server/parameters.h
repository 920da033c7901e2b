// The engine's models, as the API and model files hold them.
#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "engine/methods/model.h"
#include "pith/v1/parameters.pb.h"

namespace pith {

v1::Parameters ToProto(const Model& model);

// Fails with InvalidArgument, naming the field, unless the model can be served.
absl::StatusOr<Model> FromProto(const v1::Parameters& parameters);

// The parameters, as lines for a person to read.
std::string Describe(const Model& model);

}  // namespace pith
