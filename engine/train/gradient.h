// Backpropagation through a Net.
#pragma once

#include <span>

#include "engine/model/parameters.h"

namespace pith {

// Adds to `gradient`, which is shaped as `net`, the gradient of a loss that has
// these slopes in the logits of these standardised rows.
void AddGradient(const Net& net, std::span<const float> rows,
                 std::span<const float> slopes, Net& gradient);

}  // namespace pith
