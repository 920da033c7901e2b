// A pool's sentences, laid out for the search that chooses among them.
#pragma once

#include "engine/methods/neural/pool.h"
#include "engine/select/coverage.h"

namespace pith {

// Sets the coverage's candidates and grams. A sentence is weighed by its
// posterior to the power of `posterior_power`.
void ListCandidates(const Pool& pool, const GramValues& gram_values,
                    float posterior_power, Coverage& coverage);

}  // namespace pith
