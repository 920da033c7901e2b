// bench_nmf CORPUS RANK ITERATIONS
//
// For each case, one line of JSON: its matrix, the start of the factorization,
// the result and the seconds that it took. With these, another solver can be
// run from the same start.

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "engine/methods/matrix/factorize.h"
#include "engine/methods/matrix/term_matrix.h"

namespace pith::bench {
namespace {

std::string JsonOf(const SparseMatrix& matrix) {
  std::vector<uint32_t> columns;
  std::vector<float> weights;
  for (const auto [column, weight] : matrix.entries) {
    columns.push_back(column);
    weights.push_back(weight);
  }
  return fmt::format(
      R"({{"width": {}, "starts": [{}], "columns": [{}], "weights": [{}]}})",
      matrix.columns, fmt::join(matrix.starts, ","), fmt::join(columns, ","),
      fmt::join(weights, ","));
}

std::string JsonOf(const Factors& factors) {
  return fmt::format(R"({{"w": [{}], "h": [{}]}})", fmt::join(factors.w, ","),
                     fmt::join(factors.h, ","));
}

void Report(const Case& item, int rank, int iterations) {
  const SparseMatrix matrix =
      TermMatrix(OrExit(Analyze(item.AsInput())), Weighting::kBinary);
  const auto never = [] { return false; };
  const double begin = Seconds();
  const Factors result = Factorize(matrix, {rank, iterations, 0}, never);
  const double seconds = Seconds() - begin;
  fmt::print(R"({{"seconds": {:.9f}, "matrix": {}, "start": {}, "result": {}}})"
             "\n",
             seconds, JsonOf(matrix),
             JsonOf(Factorize(matrix, {rank, 0, 0}, never)), JsonOf(result));
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) {
  using pith::bench::Case, pith::bench::OrExit, pith::bench::ReadCases;
  if (argc != 4) pith::bench::Exit("Usage: bench_nmf CORPUS RANK ITERATIONS");
  for (const Case& item : OrExit(ReadCases(argv[1]))) {
    pith::bench::Report(item, std::stoi(argv[2]), std::stoi(argv[3]));
  }
}
