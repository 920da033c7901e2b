// Chooses the sentences that cover the most of what a summary should hold.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/methods/neural/pool.h"
#include "engine/select/room.h"

namespace pith {

// Sentences of the pool, as they were taken. A budget of sentences is used up;
// one of words is not filled with sentences that would dilute the summary.
// `budget` is the length of a person's summary, in words.
std::vector<uint32_t> Cover(const Pool& pool, const GramValues& values,
                            const Room& room, float budget);

}  // namespace pith
