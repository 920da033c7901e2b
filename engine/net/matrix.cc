#include "engine/net/matrix.h"

#include <algorithm>
#include <limits>

#include "engine/net/tiles.h"

namespace pith {

Matrix Matrix::Zeros(size_t rows, size_t columns) {
  Matrix matrix(rows, columns);
  std::fill_n(matrix[0], rows * columns, 0.0f);
  return matrix;
}

void MultiplyAdd(const MatrixView& left, const float* right, size_t columns,
                 float* sum) {
  if (left.columns == 0) return;  // Its pointers may then be null.
  OnWidestLanes([&]<size_t kLanes>() {
    Multiply<kLanes>(
        Product<MatrixView>{.left = left,
                            .right = right,
                            .columns = columns,
                            .start = sum,
                            .start_step = columns,
                            .least = std::numeric_limits<float>::lowest(),
                            .result = sum});
  });
}

}  // namespace pith
