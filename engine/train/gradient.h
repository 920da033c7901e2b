// Backpropagation through a Net.
#pragma once

#include <span>

#include "engine/net/forward.h"

namespace pith {

// Adds to `gradient`, which is shaped as `net`, the gradient of a loss that has
// these slopes in the logits and, through later nets, in the hidden units.
// Either may be empty. Returns its slopes in the links, if `for_links`.
Matrix AddGradient(const Net& net, const Activations& activations,
                   std::span<const float> logit_slopes, Matrix hidden_slopes,
                   bool for_links, Net& gradient);

}  // namespace pith
