// Chooses the sentences that cover the most of what a summary should hold.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/select/coverage.h"
#include "engine/select/remaining_budget.h"

namespace pith {

// Sentences among the candidates, as they were taken. A
// budget of sentences or tokens is used up; any other is not filled with
// sentences that would dilute the summary.
std::vector<uint32_t> Cover(const Coverage& coverage,
                            const RemainingBudget& budget);

}  // namespace pith
