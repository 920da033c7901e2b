// Inference in the two-state chain, which both kinds of model share.
#pragma once

#include <span>
#include <vector>

#include "engine/model/parameters.h"
#include "engine/text/document.h"

namespace pith {

// Each sentence's probability of being in the summary, by forward-backward.
// `ratios` holds P(sentence | in) / P(sentence | out), each at most 1e100. The
// chain starts anew at each source.
std::vector<float> Posteriors(const Chain& chain,
                              std::span<const Source> sources,
                              std::span<const double> ratios);

}  // namespace pith
