// What several articles on one event all say is what their summary says.
#pragma once

#include "engine/methods/neural/pool.h"

namespace pith {

// Moves each gram's value toward the share of the other articles that have it
// too: among very many of them, by `weight` of the way.
void ValueAgreement(const Pool& pool, float weight, GramValues& values);

}  // namespace pith
