// Chooses the sentences that cover the most of what a summary should hold.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/methods/neural/pool.h"
#include "engine/select/room.h"

namespace pith {

// For each of a pool's grams, the chance that a person's summary holds it.
struct GramValues {
  std::vector<float> terms;
  std::vector<float> bigrams;
};

// Sentences of the pool, as they were taken. A budget of sentences is used up;
// one of words is not filled with sentences that would dilute the summary.
std::vector<uint32_t> Cover(const Pool& pool, const GramValues& values,
                            const Room& room);

}  // namespace pith
