// A sparse matrix of floats, stored row by row.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pith {

struct SparseMatrix {
  struct Entry {
    uint32_t column;
    float weight;
  };

  size_t rows() const { return starts.size() - 1; }

  // In no particular order, and no column twice.
  std::span<const Entry> Row(size_t row) const {
    return {entries.data() + starts[row], entries.data() + starts[row + 1]};
  }
  std::span<Entry> Row(size_t row) {
    return {entries.data() + starts[row], entries.data() + starts[row + 1]};
  }

  // Makes a row of the entries that were appended since the last one.
  void EndRow() { starts.push_back(entries.size()); }

  size_t columns = 0;
  std::vector<Entry> entries;
  std::vector<uint32_t> starts = {0};
};

using SparseRow = std::span<const SparseMatrix::Entry>;

inline float Dot(SparseRow row, std::span<const float> dense) {
  float sum = 0;
  for (const auto [column, weight] : row) sum += weight * dense[column];
  return sum;
}

inline void AddScaled(std::span<float> sum, float scale, SparseRow row) {
  for (const auto [column, weight] : row) sum[column] += scale * weight;
}

// The entries of each of its rows are in ascending order.
SparseMatrix Transposed(const SparseMatrix& matrix);

// Scales every row but those of zeros to length 1, so that inner products are
// cosines.
SparseMatrix WithUnitRows(SparseMatrix matrix);

std::vector<float> ColumnSums(const SparseMatrix& matrix);

// The number of entries in each column.
std::vector<uint32_t> ColumnCounts(const SparseMatrix& matrix);

// Some rows of a larger matrix, less the columns that are empty in them.
struct Submatrix {
  std::vector<uint32_t> rows;  // Where they stand in the larger one.
  SparseMatrix matrix;
};

// One submatrix for each group that has a row, in the order of the groups.
std::vector<Submatrix> Partition(const SparseMatrix& matrix,
                                 std::span<const uint32_t> group_of_row);

}  // namespace pith
