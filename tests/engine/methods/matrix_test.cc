#include <algorithm>
#include <random>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/methods/matrix/factorize.h"
#include "engine/methods/matrix/similarity.h"
#include "engine/methods/matrix/singular.h"
#include "tests/engine/methods/dense.h"

namespace pith {
namespace {

bool Never() { return false; }

SparseMatrix SparseOf(const Dense& rows) {
  SparseMatrix matrix{.columns = rows.front().size()};
  for (const Vector& row : rows) {
    for (uint32_t j = 0; j < row.size(); ++j) {
      if (row[j] != 0)
        matrix.entries.push_back({j, static_cast<float>(row[j])});
    }
    matrix.EndRow();
  }
  return matrix;
}

// As in a text, the first columns are common, and the last rare or empty.
Dense RandomCounts(size_t rows, size_t columns, unsigned seed) {
  std::minstd_rand random(seed + 1);
  Dense counts(rows, Vector(columns));
  for (Vector& row : counts) {
    for (size_t j = 0; j < columns; ++j) {
      if (random() % (j + 2) == 0) row[j] = 1 + random() % 3;
    }
  }
  return counts;
}

Dense AnyCounts() {
  return RandomCounts(*rc::gen::inRange(1, 20), *rc::gen::inRange(1, 30),
                      *rc::gen::inRange(0, 1 << 20));
}

Dense RowsOf(const std::vector<float>& values, int rank) {
  Dense rows;
  for (auto row = values.begin(); row != values.end(); row += rank) {
    rows.emplace_back(row, row + rank);
  }
  return rows;
}

double Distance(const Dense& a, const Dense& b) {
  double squares = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    squares += Inner(a[i], a[i]) - 2 * Inner(a[i], b[i]) + Inner(b[i], b[i]);
  }
  return std::sqrt(std::max(squares, 0.0));
}

double ErrorOf(const Dense& a, const FactorOptions& options) {
  const Factors factors = Factorize(SparseOf(a), options, Never);
  return Distance(a, Product(RowsOf(factors.h, options.rank),
                             Transposed(RowsOf(factors.w, options.rank))));
}

void UpdateSlowly(Dense& x, const Dense& a, const Dense& y) {
  const Dense above = Product(a, y);
  const Dense below = Product(x, Product(Transposed(y), y));
  for (size_t i = 0; i < x.size(); ++i) {
    for (size_t k = 0; k < x[i].size(); ++k) {
      x[i][k] *= above[i][k] / (below[i][k] + 1e-30);
    }
  }
}

// How far five iterations are from the same on dense doubles.
double DistanceFromPlainUpdates(const Dense& a, int rank) {
  const Factors start = Factorize(SparseOf(a), {rank, 0, 0}, Never);
  Dense w = RowsOf(start.w, rank);
  Dense h = RowsOf(start.h, rank);
  for (int i = 0; i < 5; ++i) {
    UpdateSlowly(h, a, w);
    UpdateSlowly(w, Transposed(a), h);
  }
  const Factors fast = Factorize(SparseOf(a), {rank, 5, 0}, Never);
  return Distance(w, RowsOf(fast.w, rank)) + Distance(h, RowsOf(fast.h, rank));
}

RC_GTEST_PROP(Factorize, MergingAndPaddingChangeNothing, ()) {
  RC_ASSERT(DistanceFromPlainUpdates(AnyCounts(), *rc::gen::inRange(1, 20)) <
            1e-3);
}

TEST(Factorize, NoRowIsLostBetweenBlocks) {
  EXPECT_LT(DistanceFromPlainUpdates(RandomCounts(600, 300, 1), 9), 1e-2);
}

RC_GTEST_PROP(Factorize, TheErrorNeverRises, ()) {
  const Dense a = AnyCounts();
  const int rank = *rc::gen::inRange(1, 10);
  const int iterations = *rc::gen::inRange(0, 30);
  RC_ASSERT(ErrorOf(a, {rank, iterations + 1, 0}) <=
            ErrorOf(a, {rank, iterations, 0}) + 1e-4);
}

TEST(Factorize, StopsAtTheFirstIterationThatGainsTooLittle) {
  const Dense a = RandomCounts(30, 60, 2);
  const double enough = 1e-3 * Distance(a, Dense(30, Vector(60)));
  int last = 2;
  while (ErrorOf(a, {3, last - 1, 0}) - ErrorOf(a, {3, last, 0}) > enough)
    ++last;
  ASSERT_GT(last, 3);
  EXPECT_EQ(ErrorOf(a, {3, 1000, 1e-3}), ErrorOf(a, {3, last, 0}));
}

TEST(Factorize, AStoppedTaskEndsTheIterations) {
  const SparseMatrix a = SparseOf(RandomCounts(10, 20, 3));
  int polls = 0;
  EXPECT_EQ(Factorize(a, {2, 1000, 0}, [&] { return ++polls > 4; }).h,
            Factorize(a, {2, 4, 0}, Never).h);
}

// Example 1 of the NMF paper.
TEST(Singular, ReproducesThePapersExample) {
  const Dense sentences =
      Transposed({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}});
  const auto vectors = LeadingSingularVectors(SparseOf(sentences), 3, Never);
  ASSERT_EQ(vectors.size(), 2);
  EXPECT_NEAR(vectors[0].singular_value, 25.4624, 1e-4);
  EXPECT_NEAR(vectors[1].singular_value, 1.2907, 1e-4);
  EXPECT_NEAR(vectors[0].entries[2], 0.6445, 1e-4);
  EXPECT_NEAR(vectors[1].entries[2], -0.6465, 1e-4);
}

// ‖Gv - σ²v‖, where G is the Gram matrix of the rows.
double Residual(const Dense& a, const SingularVector& vector) {
  Vector v(vector.entries.begin(), vector.entries.end());
  const Vector image = Product(a, Product(Transposed(a), v));
  for (double& entry : v) entry *= std::pow(vector.singular_value, 2);
  return Distance({image}, {v});
}

RC_GTEST_PROP(Singular, NoValueIsLostOrFoundTwice, ()) {
  const Dense a = AnyCounts();
  double squares = 0;
  for (const Vector& row : a) squares += Inner(row, row);
  for (const auto& vector :
       LeadingSingularVectors(SparseOf(a), a.size(), Never)) {
    RC_ASSERT(Residual(a, vector) < 5e-3);
    squares -= std::pow(vector.singular_value, 2);
  }
  RC_ASSERT(std::abs(squares) < 1e-2);
}

TEST(Singular, ConvergesInFarFewerStepsThanRows) {
  const Dense a = RandomCounts(500, 200, 4);
  const auto vectors = LeadingSingularVectors(SparseOf(a), 7, Never);
  ASSERT_EQ(vectors.size(), 7);
  for (const auto& vector : vectors) {
    EXPECT_LT(Residual(a, vector), 1e-3 * std::pow(vector.singular_value, 2));
  }
}

std::vector<float> DegreesOf(const Dense& a, float threshold) {
  return ScoreBySimilarity(SparseOf(a), threshold, &SimilarityGraph::Degrees,
                           Never);
}

RC_GTEST_PROP(Similarity, LinksThePairsThatBruteForceDoes, ()) {
  const Dense a = AnyCounts();
  const std::vector<float> degrees = DegreesOf(a, 0.3217);
  for (size_t i = 0; i < a.size(); ++i) {
    RC_ASSERT(degrees[i] == std::ranges::count_if(a, [&](const Vector& row) {
                return Cosine(a[i], row) > 0.3217;
              }));
  }
}

TEST(Similarity, SamplesOfALongTextKeepItsProportions) {
  // Three quarters on one subject, and then a quarter on another.
  Dense a(3 * kMostGraphNodes, {1, 0});
  a.resize(4 * kMostGraphNodes, {0, 1});
  std::vector<float> expected(3 * kMostGraphNodes, 0.75 * kMostGraphNodes);
  expected.resize(4 * kMostGraphNodes, 0.25 * kMostGraphNodes);
  EXPECT_EQ(DegreesOf(a, 0.5), expected);
}

}  // namespace
}  // namespace pith
