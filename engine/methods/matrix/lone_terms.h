#pragma once

#include <vector>

#include "engine/methods/matrix/sparse.h"

namespace pith {

// The terms that only one sentence holds, which are most terms, act as one term
// with the length of them all: their rows of W stay in proportion to their
// weights. Factoring with them merged gives the same result for less work.
struct Merged {
  SparseMatrix sentences;
  // For each original term, the term that stands for it, and its part in that.
  std::vector<SparseMatrix::Entry> shares;
};

Merged MergeLoneTerms(const SparseMatrix& sentences);

}  // namespace pith
