// Non-negative matrix factorization by multiplicative updates (Lee and Seung,
// 2001).
#pragma once

#include <functional>
#include <vector>

#include "engine/methods/matrix/sparse.h"

namespace pith {

struct FactorOptions {
  int rank = 2;
  // Each updates H and then W. With none, the result is the start, which is
  // pseudo-random and the same on every call.
  int iterations = 20;
  // Stops sooner once an iteration lowers the error by less than this share of
  // the matrix's norm. At 0 it never does.
  double tolerance = 1e-6;
};

// A ≈ WH, where A is terms by sentences. Both hold `rank` values at a time.
struct Factors {
  std::vector<float> w;  // Term by term.
  std::vector<float> h;  // Sentence by sentence.
};

// `sentences` is the transpose of A, as TermMatrix gives it. An iteration costs
// rank × entries + rank² × (terms + sentences).
Factors Factorize(const SparseMatrix& sentences, const FactorOptions& options,
                  const std::function<bool()>& stopped);

}  // namespace pith
