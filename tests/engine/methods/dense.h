// Plain matrices of doubles, for the slow twins of the sparse methods.
#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include "engine/methods/matrix/sparse.h"

namespace pith {

using Vector = std::vector<double>;
using Dense = std::vector<Vector>;  // Row by row.

inline double Inner(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

inline double Cosine(const Vector& a, const Vector& b) {
  const double lengths = std::sqrt(Inner(a, a) * Inner(b, b));
  return lengths > 0 ? Inner(a, b) / lengths : 0;
}

inline Dense Transposed(const Dense& matrix) {
  Dense result(matrix.front().size());
  for (const Vector& row : matrix) {
    for (size_t j = 0; j < row.size(); ++j) result[j].push_back(row[j]);
  }
  return result;
}

inline Vector Product(const Dense& matrix, const Vector& vector) {
  Vector result;
  for (const Vector& row : matrix) result.push_back(Inner(row, vector));
  return result;
}

inline Dense Product(const Dense& a, const Dense& b) {
  const Dense columns = Transposed(b);
  Dense result;
  for (const Vector& row : a) result.push_back(Product(columns, row));
  return result;
}

inline Dense DenseOf(const SparseMatrix& matrix) {
  Dense result(matrix.rows(), Vector(matrix.columns));
  for (size_t i = 0; i < matrix.rows(); ++i) {
    for (const auto [j, weight] : matrix.Row(i)) result[i][j] = weight;
  }
  return result;
}

}  // namespace pith
