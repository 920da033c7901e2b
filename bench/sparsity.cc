// bench_sparsity CORPUS...
//
// Figure 3 of the NMF paper: the share of entries that are not zero in the
// factors of NMF and of the SVD. One line of JSON for each density of a random
// matrix, and then one for each corpus.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "engine/methods/matrix/factorize.h"
#include "engine/methods/matrix/singular.h"
#include "engine/methods/matrix/term_matrix.h"

namespace pith::bench {
namespace {

bool Never() { return false; }

// Neither method gives exact zeros, so an entry counts as one where it is under
// a thousandth of the largest.
double ShareOfNonzeros(std::span<const float> values) {
  const auto magnitude = [](float value) { return std::abs(value); };
  const float zero = 1e-3F * std::abs(std::ranges::max(values, {}, magnitude));
  return 1.0 *
         std::ranges::count_if(
             values, [&](float value) { return std::abs(value) > zero; }) /
         values.size();
}

std::vector<float> SingularEntries(const SparseMatrix& matrix, int rank) {
  std::vector<float> entries;
  for (const auto& vector : LeadingSingularVectors(matrix, rank, Never)) {
    entries.insert(entries.end(), vector.entries.begin(), vector.entries.end());
  }
  return entries;
}

// Means over the matrices, each at a rank of a tenth of its sentences.
void Report(const std::string& name, std::span<const SparseMatrix> matrices) {
  double a = 0, w = 0, h = 0, u = 0, v = 0;
  for (const SparseMatrix& matrix : matrices) {
    const int rank = std::max<int>(matrix.rows() / 10, 2);
    const Factors factors = Factorize(matrix, {rank, 200, 0}, Never);
    a += 1.0 * matrix.entries.size() / (matrix.rows() * matrix.columns);
    w += ShareOfNonzeros(factors.w);
    h += ShareOfNonzeros(factors.h);
    u += ShareOfNonzeros(SingularEntries(Transposed(matrix), rank));
    v += ShareOfNonzeros(SingularEntries(matrix, rank));
  }
  const double n = matrices.size();
  fmt::print(R"({{"name": "{}", "A": {}, "W": {}, "H": {}, "U": {}, "V": {}}})"
             "\n",
             name, a / n, w / n, h / n, u / n, v / n);
}

std::vector<SparseMatrix> RandomMatrices(double density) {
  std::mt19937 random;
  std::uniform_real_distribution<float> uniform;
  std::vector<SparseMatrix> matrices;
  for (const size_t size : {100, 200, 300, 400}) {
    SparseMatrix& matrix = matrices.emplace_back(SparseMatrix{.columns = size});
    while (matrix.rows() < size) {
      for (uint32_t column = 0; column < size; ++column) {
        if (uniform(random) >= density) continue;
        matrix.entries.push_back({column, uniform(random)});
      }
      matrix.EndRow();
    }
  }
  return matrices;
}

std::vector<SparseMatrix> MatricesOf(const std::string& corpus) {
  std::vector<SparseMatrix> matrices;
  for (const Case& item : OrExit(ReadCases(corpus))) {
    const SparseMatrix matrix =
        TermMatrix(OrExit(Analyze(item.AsInput())), Weighting::kBinary);
    // As one part, it has no empty columns for the stop words.
    const std::vector<uint32_t> together(matrix.rows());
    matrices.push_back(Partition(matrix, together).front().matrix);
  }
  return matrices;
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) {
  using pith::bench::Report;
  for (const double percent : {0.5, 1., 2., 3., 5., 7., 10., 30., 60., 99.}) {
    Report(fmt::format("random, {:g}%", percent),
           pith::bench::RandomMatrices(percent / 100));
  }
  for (const std::filesystem::path corpus : std::span(argv + 1, argc - 1)) {
    Report(corpus.stem(), pith::bench::MatricesOf(corpus));
  }
}
