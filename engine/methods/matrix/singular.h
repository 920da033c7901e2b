// The leading part of a singular value decomposition.
#pragma once

#include <functional>
#include <vector>

#include "engine/methods/matrix/sparse.h"

namespace pith {

struct SingularVector {
  float singular_value;
  // One for each row of the matrix. The largest in magnitude is positive.
  std::vector<float> entries;
};

// Up to `count` of them, the largest singular value first: none whose value is
// 0, and no more than hold about a million entries. The passes over the
// matrix depend on `count` alone, so the vectors are exact for few rows, and
// close for many.
std::vector<SingularVector> LeadingSingularVectors(
    const SparseMatrix& matrix, size_t count,
    const std::function<bool()>& stopped);

}  // namespace pith
