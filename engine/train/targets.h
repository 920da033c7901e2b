// What the sentences' logits should come to, for a case with a summary.
#pragma once

#include <vector>

#include "engine/select/overlap.h"
#include "engine/train/example.h"

namespace pith {

// A distribution over the sentences: part by how densely each matches the
// references, and part spread over the labelled ones, of which there are some.
std::vector<float> SentenceTargets(const Example& example,
                                   const Document& document,
                                   const Overlap& overlap);

}  // namespace pith
