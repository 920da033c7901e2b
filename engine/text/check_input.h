// What is refused before any text is read.
#pragma once

#include <absl/status/status.h>

#include "engine/text/analyze.h"

namespace pith {

// Fails if the input is too large, or is not UTF-8.
absl::Status CheckInput(const Input& input, const TextLimits& limits);

}  // namespace pith
