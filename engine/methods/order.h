// For the methods that give an order of sentences, and not a score for each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/matrix/sparse.h"
#include "engine/text/document.h"
#include "pith/budget.h"

namespace pith {

// How long an order the budget could use, with a margin for the sentences that
// selection skips. From 1 to all of them.
size_t SentencesToOrder(const Document& document, const Budget& budget);

// The indices of the `count` largest values, the largest first and ties to the
// earlier.
std::vector<uint32_t> Largest(std::span<const float> values, size_t count);

// Takes the first untaken sentence of each queue in turn, and starts again,
// until it has `count` or the queues are empty.
std::vector<uint32_t> TakeInTurns(std::span<const std::vector<uint32_t>> queues,
                                  size_t count);

// Scores that fall from 1 to above 0.5 along the order. The other sentences
// follow, up to 0.5, by their inner product with the whole document.
std::vector<float> ScoresOfOrder(std::span<const uint32_t> order,
                                 const SparseMatrix& sentences);

// Divides by the largest, unless that is 0.
void ScaleToOne(std::span<float> values);

}  // namespace pith
