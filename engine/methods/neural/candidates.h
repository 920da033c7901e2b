// A pool's sentences, laid out for the search that chooses among them.
#pragma once

#include "engine/methods/neural/pool.h"
#include "engine/select/coverage.h"

namespace pith {

// Sets the coverage's candidates and grams, for a budget that counts sentences
// or one that measures their length.
void ListCandidates(const Pool& pool, const GramValues& gram_values,
                    bool by_sentences, Coverage& coverage);

}  // namespace pith
