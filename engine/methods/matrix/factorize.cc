#include "engine/methods/matrix/factorize.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "engine/methods/matrix/floats.h"
#include "engine/methods/matrix/lone_terms.h"
#include "engine/wide.h"

namespace pith {
namespace {

// Entries stay above this: smaller ones lead to denormals, which are slow.
constexpr float kFloor = 1e-17F;
constexpr float kTiny = 1e-37F;  // Keeps divisors above 0.

// W, or the transpose of H, which makes their two updates one. It is stored in
// panels of eight topics, the last of them padded with zeros.
struct Panel {
  size_t topics;
  std::vector<Floats> x;     // One for each row.
  std::vector<Floats> gram;  // Its columns of xᵀx: one for each of all topics.
  std::vector<Floats> divisors;  // Scratch: one for each row of a block.
};
using Factor = std::vector<Panel>;

// Rows are updated this many at a time, so that they stay in the cache and no
// sum of floats grows long.
constexpr size_t kBlockRows = 256;

struct Block {
  size_t first;
  size_t rows;
};

// Calls `work` with a panel's topics as a constant, so that its loops unroll
// and its sums stay in registers.
template <size_t kTopics = kLanes>
void WithTopics(const Panel& panel, const auto& work) {
  if (panel.topics == kTopics) {
    work(std::integral_constant<size_t, kTopics>());
  } else if constexpr (kTopics > 1) {
    WithTopics<kTopics - 1>(panel, work);
  }
}

// product += left × right, for the rows of a block.
PITH_WIDE void AddProduct(Floats* __restrict product, const Panel& left,
                          const Floats* right, Block block) {
  const Floats* x = &left.x[block.first];
  WithTopics(left, [&](auto topics) {
    for (size_t row = 0; row < block.rows; ++row) {
#pragma GCC unroll 8
      for (size_t k = 0; k < topics.value; ++k) {
        AddScaled(product[row], x[row][k], right[k]);
      }
    }
  });
}

// product += leftᵀ × right, for the rows of a block.
PITH_WIDE void AddCrossProduct(Floats* product, const Panel& left,
                               const Panel& right, Block block) {
  WithTopics(left, [&](auto topics) {
    Floats sums[topics.value];
    for (size_t row = block.first; row < block.first + block.rows; ++row) {
#pragma GCC unroll 8
      for (size_t k = 0; k < topics.value; ++k) {
        AddScaled(sums[k], left.x[row][k], right.x[row]);
      }
    }
#pragma GCC unroll 8
    for (size_t k = 0; k < topics.value; ++k) AddScaled(product[k], 1, sums[k]);
  });
}

// x ← x ∘ dividend / divisor, and clears the divisor for its next use.
void RescaleRow(Floats& x, const Floats& dividend, Floats& divisor,
                Floats& agreement) {
#pragma omp simd
  for (size_t k = 0; k < kLanes; ++k) {
    const float floor = x[k] < kFloor ? x[k] : kFloor;  // Padding stays 0.
    const float next = x[k] * dividend[k] / (divisor[k] + kTiny);
    x[k] = next > floor ? next : floor;
    agreement[k] += x[k] * dividend[k];
    divisor[k] = 0;
  }
}

// x ← x ∘ (a y) / divisors, for `kPanels` panels in one pass over a. Returns
// the sum of the new x ∘ (a y).
template <size_t kPanels>
PITH_WIDE float Rescale(Panel* panels, const SparseMatrix& a,
                        const Panel* others, Block block) {
  Floats agreement;
  for (size_t row = 0; row < block.rows; ++row) {
    Floats dividends[kPanels];
    for (const auto& [column, weight] : a.Row(block.first + row)) {
#pragma GCC unroll 2
      for (size_t i = 0; i < kPanels; ++i) {
        AddScaled(dividends[i], weight, others[i].x[column]);
      }
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < kPanels; ++i) {
      RescaleRow(panels[i].x[block.first + row], dividends[i],
                 panels[i].divisors[row], agreement);
    }
  }
  return std::reduce(std::begin(agreement.values), std::end(agreement.values));
}

// The Gram matrix is symmetric, so only half of its tiles are summed.
void AddToGram(Factor& factor, Block block) {
  for (size_t j = 0; j < factor.size(); ++j) {
    for (size_t i = j; i < factor.size(); ++i) {
      AddCrossProduct(&factor[j].gram[i * kLanes], factor[i], factor[j], block);
    }
  }
}

void MirrorGram(Factor& factor) {
  for (size_t row = kLanes; row < factor.front().gram.size(); ++row) {
    for (size_t column = 0; column < row - row % kLanes; ++column) {
      factor[row / kLanes].gram[column][row % kLanes] =
          factor[column / kLanes].gram[row][column % kLanes];
    }
  }
}

// Equation 5 of the paper: x ← x ∘ (a y) / (x yᵀy), where y is the other
// factor. Returns the inner product of a with the new x yᵀ.
double Update(Factor& factor, const SparseMatrix& a, const Factor& other) {
  for (Panel& panel : factor) std::ranges::fill(panel.gram, Floats{});
  double agreement = 0;
  for (size_t first = 0; first < a.rows(); first += kBlockRows) {
    const Block block{first, std::min(kBlockRows, a.rows() - first)};
    for (size_t j = 0; j < factor.size(); ++j) {
      Floats* divisors = factor[j].divisors.data();
      for (size_t i = 0; i < factor.size(); ++i) {
        AddProduct(divisors, factor[i], &other[j].gram[i * kLanes], block);
      }
    }
    for (size_t j = 0; j < factor.size(); j += 2) {
      const auto rescale = j + 1 < factor.size() ? Rescale<2> : Rescale<1>;
      agreement += rescale(&factor[j], a, &other[j], block);
    }
    AddToGram(factor, block);
  }
  MirrorGram(factor);
  return agreement;
}

// Mostly small, with a few large ones. From a more even start, the topics stay
// alike for many iterations.
float RandomEntry(std::minstd_rand& random) {
  const float uniform = random() * (1.0 / std::minstd_rand::max());
  return 0.01F + uniform * uniform * uniform;
}

Factor RandomFactor(size_t rows, size_t rank, std::minstd_rand& random) {
  Factor factor;
  for (size_t first = 0; first < rank; first += kLanes) {
    Panel& panel = factor.emplace_back();
    panel.topics = std::min(kLanes, rank - first);
    panel.x.resize(rows);
    panel.gram.resize(rank);
    panel.divisors.resize(std::min(rows, kBlockRows));
    for (Floats& row : panel.x) {
      std::generate_n(row.values, panel.topics,
                      [&] { return RandomEntry(random); });
    }
  }
  AddToGram(factor, {0, rows});
  MirrorGram(factor);
  return factor;
}

// ‖WH‖², which is the inner product of WᵀW with HHᵀ.
double SquaredNorm(const Factor& w, const Factor& h) {
  double sum = 0;
  for (size_t i = 0; i < w.size(); ++i) {
    for (size_t k = 0; k < w[i].gram.size(); ++k) {
      sum += Dot(w[i].gram[k], h[i].gram[k]);
    }
  }
  return sum;
}

void AppendRow(std::vector<float>& values, const Factor& factor, size_t row,
               float scale) {
  for (const Panel& panel : factor) {
    for (size_t k = 0; k < panel.topics; ++k) {
      values.push_back(scale * panel.x[row][k]);
    }
  }
}

}  // namespace

Factors Factorize(const SparseMatrix& sentences, const FactorOptions& options,
                  const std::function<bool()>& stopped) {
  const Merged merged = MergeLoneTerms(sentences);
  const SparseMatrix terms = Transposed(merged.sentences);
  std::minstd_rand random;
  Factor w = RandomFactor(terms.rows(), options.rank, random);
  Factor h = RandomFactor(sentences.rows(), options.rank, random);

  double squares = 0;
  for (const auto [_, weight] : terms.entries) squares += weight * weight;
  double last_error = std::numeric_limits<double>::infinity();
  for (int i = 0; i < options.iterations && !stopped(); ++i) {
    Update(h, merged.sentences, w);
    const double agreement = Update(w, terms, h);
    if (options.tolerance == 0) continue;
    const double error =
        std::sqrt(std::max(0.0, squares - 2 * agreement + SquaredNorm(w, h)));
    if (last_error - error <= options.tolerance * std::sqrt(squares)) break;
    last_error = error;
  }

  Factors factors;
  factors.w.reserve(sentences.columns * options.rank);
  factors.h.reserve(sentences.rows() * options.rank);
  for (const auto [term, share] : merged.shares) {
    AppendRow(factors.w, w, term, share);
  }
  for (size_t row = 0; row < sentences.rows(); ++row) {
    AppendRow(factors.h, h, row, 1);
  }
  return factors;
}

}  // namespace pith
