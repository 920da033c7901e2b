// The methods, by name.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "engine/methods/method.h"

namespace pith {

struct Model;

// What a method may ask of its host, and the bounds that the host sets on it.
struct MethodContext {
  // Resolves "legal@prod". Called once, and only for a method with a model.
  std::function<absl::StatusOr<std::shared_ptr<const Model>>(
      const std::string& reference)>
      find_model;
  bool has_references = false;  // Allows `oracle`.
  int most_rank = 256;
  int most_iterations = 10'000;
};

// An empty spec is the default method. Fails with InvalidArgument for an
// unknown method or option, or with what find_model returns.
absl::StatusOr<Method> MakeMethod(std::string_view spec,
                                  const MethodContext& context);

}  // namespace pith
