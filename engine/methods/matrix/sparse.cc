#include "engine/methods/matrix/sparse.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pith {

SparseMatrix Transposed(const SparseMatrix& matrix) {
  SparseMatrix result{.columns = matrix.rows()};
  result.entries.resize(matrix.entries.size());
  // starts[c + 1] begins as the start of row c, and filling moves it to the
  // end.
  const std::vector<uint32_t> counts = ColumnCounts(matrix);
  result.starts.resize(matrix.columns + 1);
  std::exclusive_scan(counts.begin(), counts.end(), result.starts.begin() + 1,
                      0U);
  for (uint32_t row = 0; row < matrix.rows(); ++row) {
    for (const auto [column, weight] : matrix.Row(row)) {
      result.entries[result.starts[column + 1]++] = {row, weight};
    }
  }
  return result;
}

SparseMatrix WithUnitRows(SparseMatrix matrix) {
  for (size_t row = 0; row < matrix.rows(); ++row) {
    float squares = 0;
    for (const auto [_, weight] : matrix.Row(row)) squares += weight * weight;
    if (squares == 0) continue;
    const float scale = 1 / std::sqrt(squares);
    for (auto& entry : matrix.Row(row)) entry.weight *= scale;
  }
  return matrix;
}

std::vector<float> ColumnSums(const SparseMatrix& matrix) {
  std::vector<float> sums(matrix.columns);
  AddScaled(sums, 1, matrix.entries);
  return sums;
}

std::vector<uint32_t> ColumnCounts(const SparseMatrix& matrix) {
  std::vector<uint32_t> counts(matrix.columns);
  for (const auto& entry : matrix.entries) ++counts[entry.column];
  return counts;
}

std::vector<Submatrix> Partition(const SparseMatrix& matrix,
                                 std::span<const uint32_t> group_of_row) {
  std::vector<Submatrix> parts(std::ranges::max(group_of_row) + 1);
  for (uint32_t row = 0; row < matrix.rows(); ++row) {
    parts[group_of_row[row]].rows.push_back(row);
  }
  std::erase_if(parts, [](const Submatrix& part) { return part.rows.empty(); });

  struct Renumbered {
    const Submatrix* in = nullptr;
    uint32_t column = 0;
  };
  std::vector<Renumbered> renumbered(matrix.columns);
  for (Submatrix& part : parts) {
    for (const uint32_t row : part.rows) {
      for (const auto [column, weight] : matrix.Row(row)) {
        Renumbered& place = renumbered[column];
        if (place.in != &part) {
          place = {&part, static_cast<uint32_t>(part.matrix.columns++)};
        }
        part.matrix.entries.push_back({place.column, weight});
      }
      part.matrix.EndRow();
    }
  }
  return parts;
}

}  // namespace pith
