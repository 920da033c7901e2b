// The sentences that a summary is chosen from.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/select/ranking.h"
#include "engine/select/remaining_budget.h"
#include "engine/text/document.h"

namespace pith {

// The best sentences that may fit, by falling score: enough of them to fill the
// budget several times. Fragments, labels, formulas, boilerplate and asides are
// left out unless the summary cannot do without them.
std::vector<uint32_t> Shortlist(const Document& document,
                                const Ranking& ranking,
                                const RemainingBudget& remaining,
                                const Constants& constants);

}  // namespace pith
