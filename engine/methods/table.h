// The methods, by name.
#pragma once

#include <functional>
#include <string_view>

#include <absl/status/statusor.h>

#include "engine/methods/method.h"
#include "pith/limits.h"
#include "pith/model.h"

namespace pith {

// What a method may ask of its host, and the bounds that the host sets on it.
struct MethodContext {
  // Resolves "legal@prod". Called once, and only for a method with a model.
  std::function<absl::StatusOr<Model>(std::string_view reference)> find_model =
      Model::BuiltIn;
  bool has_references = false;  // Allows `oracle`.
  MethodLimits limits;
};

// An empty spec is the default method. Fails with InvalidArgument for an
// unknown method or option, or with what find_model returns.
absl::StatusOr<Method> MakeMethod(std::string_view spec,
                                  const MethodContext& context);

}  // namespace pith
