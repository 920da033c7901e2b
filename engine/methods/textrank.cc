// textrank: PageRank over sentences, linked by the words that they share
// (Mihalcea and Tarau, 2004), as the sumy package defines it.
//
// A link weighs (tf_i · tf_j) / (x_i + x_j), where x is the log of a sentence's
// length. The graph is never built. 1 / (x + y) is split into a sum of products
// f(x) f(y), which turns a step of the walk into two passes over the term
// matrix, however many pairs of sentences there are.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/methods/matrix/floats.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/table.h"
#include "engine/wide.h"

namespace pith {
namespace {

// 1 / (x + y) = Σ scales[k] f(x)[k] f(y)[k], for x and y that are 0 or lie from
// log 2 to `most`: the Malmquist-Takenaka series, with its poles spread over
// that range. The relative error is the product over the poles p of
// (x - p)(y - p) / ((x + p)(y + p)), about 1e-7 for sentences of prose. The
// last lane makes the sum 1 where x and y are both 0, as sumy has it.
class Reciprocal {
 public:
  explicit Reciprocal(float most) {
    const float least = std::log(2.0F);
    scales_[kPoles] = 1;
    for (size_t k = 0; k < kPoles; ++k) {
      poles_[k] =
          least * std::pow(std::max(most / least, 1.0F), (k + 0.5F) / kPoles);
      scales_[k] = 2 * poles_[k];
      scales_[kPoles] -= 2 / poles_[k];
    }
  }

  const Floats& scales() const { return scales_; }

  Floats operator()(float x) const {
    Floats f;
    float rest = 1;
    for (size_t k = 0; k < kPoles; ++k) {
      f[k] = rest / (x + poles_[k]);
      rest = f[k] * (x - poles_[k]);
    }
    f[kPoles] = x == 0;
    return f;
  }

 private:
  static constexpr size_t kPoles = kLanes - 1;

  Floats poles_;
  Floats scales_;
};

struct Graph {
  SparseMatrix counts;
  Floats scales;
  std::vector<Floats> f;  // For each sentence.
};

Graph GraphOf(const Document& document) {
  Graph graph{.counts = TermMatrix(document, Weighting::kNone)};
  std::vector<float> log_lengths;
  for (size_t i = 0; i < graph.counts.rows(); ++i) {
    float length = 0;
    for (const auto& entry : graph.counts.Row(i)) length += entry.weight;
    log_lengths.push_back(std::log(std::max(length, 1.0F)));
  }
  const Reciprocal reciprocal(std::ranges::max(log_lengths));
  graph.scales = reciprocal.scales();
  graph.f.reserve(log_lengths.size());
  for (const float x : log_lengths) graph.f.push_back(reciprocal(x));
  return graph;
}

// Replaces each sentence's value by the sum of all values times their links to
// it.
PITH_WIDE void SumOverLinks(const Graph& graph, std::span<float> values) {
  std::vector<Floats> by_term(graph.counts.columns);
  for (size_t i = 0; i < values.size(); ++i) {
    Floats sent;
    for (size_t k = 0; k < kLanes; ++k) {
      sent[k] = values[i] * graph.scales[k] * graph.f[i][k];
    }
    for (const auto [term, count] : graph.counts.Row(i)) {
      AddScaled(by_term[term], count, sent);
    }
  }
  for (size_t i = 0; i < values.size(); ++i) {
    Floats received;
    for (const auto [term, count] : graph.counts.Row(i)) {
      AddScaled(received, count, by_term[term]);
    }
    values[i] = Dot(received, graph.f[i]);
  }
}

struct TextRankOptions {
  double damping;
  double tolerance;  // On how far a step moves the ranks, which sum to 1.
};

Ranking RankByPageRank(const Document& document, const Task& task,
                       const TextRankOptions& options) {
  constexpr int kMostSteps = 100;
  const Graph graph = GraphOf(document);
  const size_t count = graph.f.size();
  std::vector<float> outgoing(count, 1);
  SumOverLinks(graph, outgoing);

  std::vector<float> ranks(count, 1.0F / count);
  std::vector<float> flow(count);
  for (int step = 0; step < kMostSteps && !task.stopped(); ++step) {
    for (size_t i = 0; i < count; ++i) {
      flow[i] = outgoing[i] > 0 ? options.damping * ranks[i] / outgoing[i] : 0;
    }
    SumOverLinks(graph, flow);
    // Sentences without terms pass nothing on, so the sum must be restored.
    const double total =
        std::accumulate(flow.begin(), flow.end(), 1 - options.damping);
    double moved = 0;
    for (size_t i = 0; i < count; ++i) {
      const float next = ((1 - options.damping) / count + flow[i]) / total;
      moved += (next - ranks[i]) * (next - ranks[i]);
      ranks[i] = next;
    }
    if (std::sqrt(moved) <= options.tolerance) break;
  }
  return {std::move(ranks)};
}

}  // namespace

Method MakeTextRank(Spec& spec, const MethodContext& /*context*/) {
  const TextRankOptions options{
      .damping = spec.Real("damping", 0.85, 0, 0.99),
      .tolerance = spec.Real("tolerance", 1e-4, 0, 1)};
  return {.rank = [options](const Document& document, const Task& task) {
    return RankByPageRank(document, task, options);
  }};
}

}  // namespace pith
