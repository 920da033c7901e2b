#include "engine/methods/matrix/singular.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <Eigen/Eigenvalues>

namespace pith {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

// An eigenvalue below this share of the largest is rounding noise.
constexpr float kNoise = 1e-5F;

// The Gram matrix G of the rows, as Qᵀ G Q: tridiagonal, with the same leading
// eigenvalues.
struct Projection {
  MatrixXf basis;  // Q, with orthonormal columns.
  VectorXf diagonal;
  VectorXf subdiagonal;
};

void MultiplyByGram(const SparseMatrix& matrix, std::span<float> by_column,
                    VectorXf& vector) {
  std::ranges::fill(by_column, 0);
  for (Index row = 0; row < vector.size(); ++row) {
    AddScaled(by_column, vector[row], matrix.Row(row));
  }
  for (Index row = 0; row < vector.size(); ++row) {
    vector[row] = Dot(matrix.Row(row), by_column);
  }
}

void Orthogonalize(VectorXf& vector, const Eigen::Ref<const MatrixXf>& basis) {
  const VectorXf parts = basis.transpose() * vector;
  vector.noalias() -= basis * parts;
}

// Lanczos (1950), with full reorthogonalization. A restarted solver would take
// as long as the spectrum asks; a fixed number of steps keeps the cost linear.
Projection Lanczos(const SparseMatrix& matrix, Index steps,
                   const std::function<bool()>& stopped) {
  const Index rows = matrix.rows();
  Projection result{MatrixXf(rows, steps), VectorXf::Zero(steps),
                    VectorXf::Zero(steps - 1)};
  std::minstd_rand random;
  std::vector<float> by_column(matrix.columns);
  VectorXf next = VectorXf::Zero(rows);
  float largest = 0;
  for (Index step = 0; step < steps && !stopped(); ++step) {
    const auto earlier = result.basis.leftCols(step);
    // Only the last two matter in theory; the rest remove rounding errors.
    Orthogonalize(next, earlier.rightCols(std::min<Index>(step, 2)));
    Orthogonalize(next, earlier);
    if (const float length = next.norm(); length > kNoise * largest) {
      result.subdiagonal[step - 1] = length;
    } else {
      // The start, or the basis so far is closed under G: begin afresh.
      for (float& entry : next) entry = random() * (1.0 / random.max());
      for (int pass = 0; pass < 2; ++pass) Orthogonalize(next, earlier);
    }
    next.normalize();
    result.basis.col(step) = next;
    MultiplyByGram(matrix, by_column, next);
    result.diagonal[step] = result.basis.col(step).dot(next);
    largest = std::max(largest, result.diagonal[step]);
  }
  return result;
}

}  // namespace

std::vector<SingularVector> LeadingSingularVectors(
    const SparseMatrix& matrix, size_t count,
    const std::function<bool()>& stopped) {
  constexpr size_t kMostEntries = 1 << 20;
  count = std::min(count, kMostEntries / matrix.rows() + 1);
  const Index steps = std::min(matrix.rows(), 4 * count + 12);
  const Projection projection = Lanczos(matrix, steps, stopped);
  // The solver's test of convergence expects entries of at most about 1.
  const float scale = projection.diagonal.maxCoeff();
  if (scale == 0 || stopped()) return {};
  Eigen::SelfAdjointEigenSolver<MatrixXf> solver;
  solver.computeFromTridiagonal(projection.diagonal / scale,
                                projection.subdiagonal / scale);

  const VectorXf squares = scale * solver.eigenvalues();  // Ascending.
  std::vector<SingularVector> vectors;
  for (Index k = steps - 1; k >= 0 && vectors.size() < count; --k) {
    if (squares[k] <= kNoise * squares[steps - 1]) break;
    VectorXf vector = projection.basis * solver.eigenvectors().col(k);
    if (-vector.minCoeff() > vector.maxCoeff()) vector = -vector;
    vectors.push_back({std::sqrt(squares[k]), {vector.begin(), vector.end()}});
  }
  return vectors;
}

}  // namespace pith
