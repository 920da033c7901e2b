// A model's parameters, to and from their message.
#pragma once

#include <absl/status/statusor.h>

#include "engine/model/parameters.h"
#include "pith/v1/parameters.pb.h"

namespace pith {

v1::Parameters ToProto(const Parameters& model);

// Fails with InvalidArgument, naming the field, unless the model can be served.
absl::StatusOr<Parameters> FromProto(const v1::Parameters& message);

}  // namespace pith
