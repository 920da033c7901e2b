#include "engine/net/matrix.h"

#include <algorithm>
#include <cstring>

namespace pith {
namespace {

// So many rows and sixteen columns of the sum stay in registers of kLanes.
template <size_t kLanes, size_t kRows>
void MultiplyAddTile(const MatrixView& left, size_t first_row,
                     const float* right, size_t columns, float* sum) {
  using Lanes [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  constexpr size_t kParts = kColumnBlock / kLanes;
  const auto sum_at = [&](size_t n) {
    return sum + (first_row + n / kParts) * columns + n % kParts * kLanes;
  };
  Lanes sums[kRows * kParts];
#pragma GCC unroll 8
  for (size_t n = 0; n < kRows * kParts; ++n) {
    std::memcpy(&sums[n], sum_at(n), sizeof(Lanes));
  }
  const float* factors = left.values + first_row * left.row_step;
  for (size_t k = 0; k < left.columns; ++k) {
#pragma GCC unroll 8
    for (size_t n = 0; n < kRows * kParts; ++n) {
      Lanes weights;
      std::memcpy(&weights, right + n % kParts * kLanes, sizeof(Lanes));
      sums[n] += factors[n / kParts * left.row_step] * weights;
    }
    factors += left.column_step;
    right += columns;
  }
#pragma GCC unroll 8
  for (size_t n = 0; n < kRows * kParts; ++n) {
    std::memcpy(sum_at(n), &sums[n], sizeof(Lanes));
  }
}

// Eight sums at a time hide the time that one takes. The last rows go in
// smaller tiles.
template <size_t kLanes, size_t kRows = 8 * kLanes / kColumnBlock>
void MultiplyAddFrom(size_t row, const MatrixView& left, const float* right,
                     size_t columns, float* sum) {
  for (; row + kRows <= left.rows; row += kRows) {
    for (size_t column = 0; column < columns; column += kColumnBlock) {
      MultiplyAddTile<kLanes, kRows>(left, row, right + column, columns,
                                     sum + column);
    }
  }
  if constexpr (kRows > 1) {
    MultiplyAddFrom<kLanes, kRows / 2>(row, left, right, columns, sum);
  }
}

#ifdef __x86_64__
[[gnu::target("avx512f,fma"), gnu::flatten]] void MultiplyAddBy16(
    MatrixView left, const float* right, size_t columns, float* sum) {
  MultiplyAddFrom<16>(0, left, right, columns, sum);
}

[[gnu::target("avx2,fma"), gnu::flatten]] void MultiplyAddBy8(
    MatrixView left, const float* right, size_t columns, float* sum) {
  MultiplyAddFrom<8>(0, left, right, columns, sum);
}
#endif

}  // namespace

Matrix Matrix::Zeros(size_t rows, size_t columns) {
  Matrix matrix(rows, columns);
  std::fill_n(matrix[0], rows * columns, 0.0f);
  return matrix;
}

void MultiplyAdd(const MatrixView& left, const float* right, size_t columns,
                 float* sum) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) {
    return MultiplyAddBy16(left, right, columns, sum);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return MultiplyAddBy8(left, right, columns, sum);
  }
#endif
  MultiplyAddFrom<4>(0, left, right, columns, sum);
}

}  // namespace pith
