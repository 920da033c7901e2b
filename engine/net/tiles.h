// The product of two matrices, tile by tile, on the widest vector unit. Only
// for the files that parts.cmake lets fuse multiplying and adding.
#pragma once

#include <cstddef>
#include <cstring>

#include "engine/net/matrix.h"

namespace pith {

// result = max(start + left × right, least). All but `left` lie row by row and
// have `columns`. `Left` is a MatrixView, or its like with constant steps.
template <class Left>
struct Product {
  Left left;
  const float* right;
  size_t columns;
  const float* start;
  size_t start_step;  // 0 starts every row from the same values.
  float least;
  float* result;
};

// So many rows and sixteen columns of the result stay in registers of kLanes.
template <size_t kLanes, size_t kRows>
void MultiplyTile(const auto& product, size_t row, size_t column) {
  using Lanes [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  constexpr size_t kParts = kColumnBlock / kLanes;
  const auto& [left, right, columns, start, start_step, least, result] =
      product;
  Lanes sums[kRows * kParts];
#pragma GCC unroll 8
  for (size_t n = 0; n < kRows * kParts; ++n) {
    const size_t at = (row + n / kParts) * start_step + n % kParts * kLanes;
    std::memcpy(&sums[n], start + column + at, sizeof(Lanes));
  }
  const float* factors = left.values + row * left.row_step;
  const float* terms = right + column;
  for (size_t k = 0; k < left.columns; ++k) {
#pragma GCC unroll 8
    for (size_t n = 0; n < kRows * kParts; ++n) {
      Lanes weights;
      std::memcpy(&weights, terms + n % kParts * kLanes, sizeof(Lanes));
      sums[n] += factors[n / kParts * left.row_step] * weights;
    }
    factors += left.column_step;
    terms += columns;
  }
  const Lanes floor = least - Lanes{};
#pragma GCC unroll 8
  for (size_t n = 0; n < kRows * kParts; ++n) {
    const size_t at = (row + n / kParts) * columns + n % kParts * kLanes;
    const Lanes values = sums[n] > floor ? sums[n] : floor;
    std::memcpy(result + column + at, &values, sizeof(Lanes));
  }
}

// Eight sums at a time hide the time that one takes. The last rows go in
// smaller tiles.
template <size_t kLanes, size_t kRows = 8 * kLanes / kColumnBlock>
void Multiply(const auto product, size_t row = 0) {
  for (; row + kRows <= product.left.rows; row += kRows) {
    for (size_t column = 0; column < product.columns; column += kColumnBlock) {
      MultiplyTile<kLanes, kRows>(product, row, column);
    }
  }
  if constexpr (kRows > 1) Multiply<kLanes, kRows / 2>(product, row);
}

#ifdef __x86_64__
[[gnu::target("avx512f,fma"), gnu::flatten]] void OnSixteenLanes(auto kernel) {
  kernel.template operator()<16>();
}

[[gnu::target("avx2,fma"), gnu::flatten]] void OnEightLanes(auto kernel) {
  kernel.template operator()<8>();
}
#endif

// Calls kernel<kLanes>(), compiled for the most floats that this processor
// takes at once.
void OnWidestLanes(auto kernel) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return OnSixteenLanes(kernel);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return OnEightLanes(kernel);
  }
#endif
  kernel.template operator()<4>();
}

}  // namespace pith
