// Rows of floats, and their products.
#pragma once

#include <cstddef>
#include <memory>

namespace pith {

class Matrix {
 public:
  Matrix() = default;
  // Its values are not set.
  Matrix(size_t rows, size_t columns)
      : rows_(rows),
        columns_(columns),
        values_(std::make_unique_for_overwrite<float[]>(rows * columns)) {}

  static Matrix Zeros(size_t rows, size_t columns);

  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  float* operator[](size_t row) { return values_.get() + row * columns_; }
  const float* operator[](size_t row) const {
    return values_.get() + row * columns_;
  }

 private:
  size_t rows_ = 0;
  size_t columns_ = 0;
  std::unique_ptr<float[]> values_;
};

// A matrix in any layout, such as another's transpose.
struct MatrixView {
  const float* values;
  size_t rows, columns;
  size_t row_step, column_step;
};

// The columns of `right` and `sum` are a multiple of this.
inline constexpr size_t kColumnBlock = 16;

// sum += left × right, where `right` and `sum` lie row by row. Each entry adds
// up its terms in order, so all processors with a fused multiply-add agree.
void MultiplyAdd(const MatrixView& left, const float* right, size_t columns,
                 float* sum);

inline void AddScaled(const float* __restrict addend, float scale, size_t count,
                      float* __restrict sum) {
#pragma omp simd
  for (size_t n = 0; n < count; ++n) sum[n] += scale * addend[n];
}

// `count` is a multiple of kColumnBlock. The order of the sum does not depend
// on the width of the vector unit.
inline float Dot(const float* a, const float* b, size_t count) {
  float sums[8] = {};
  for (size_t block = 0; block < count; block += 8) {
#pragma omp simd
    for (size_t n = 0; n < 8; ++n) sums[n] += a[block + n] * b[block + n];
  }
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
         ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

}  // namespace pith
