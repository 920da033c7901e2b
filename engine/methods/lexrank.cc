// lexrank: centrality in the graph of sentences with a high tf-idf cosine
// (Erkan and Radev, 2004), as the sumy package defines it.

#include <cmath>
#include <numeric>

#include "engine/methods/matrix/similarity.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

SparseMatrix TfIdf(const Document& document) {
  SparseMatrix matrix = TermMatrix(document, Weighting::kNone);
  const std::vector<uint32_t> holders = ColumnCounts(matrix);
  const float sentences = matrix.rows();
  for (auto& [term, weight] : matrix.entries) {
    weight *= std::log(sentences / (1 + holders[term]));
  }
  return matrix;
}

// The power method on a random walk, until a step moves the unit vector by no
// more than `tolerance`.
std::vector<float> Centrality(const SimilarityGraph& graph, float tolerance) {
  constexpr int kMostSteps = 100;
  if (graph.links.empty()) return std::vector<float>(graph.nodes);
  const std::vector<float> degrees = graph.Degrees();
  std::vector<float> ranks(graph.nodes, 1.0F / graph.nodes);
  std::vector<float> shares(graph.nodes);
  for (int step = 0; step < kMostSteps; ++step) {
    for (size_t i = 0; i < graph.nodes; ++i) {
      shares[i] = ranks[i] / std::max(degrees[i], 1.0F);
    }
    const std::vector<float> next = graph.SumOverLinks(shares);
    const float length = std::sqrt(
        std::inner_product(next.begin(), next.end(), next.begin(), 0.0F));
    float moved = 0;
    for (size_t i = 0; i < graph.nodes; ++i) {
      const float change = next[i] / length - ranks[i];
      moved += change * change;
      ranks[i] = next[i] / length;
    }
    if (std::sqrt(moved) <= tolerance) break;
  }
  return ranks;
}

}  // namespace

Method MakeLexRank(Spec& spec, const MethodContext& /*context*/) {
  const float threshold = spec.Real("threshold", 0.1, 0, 0.99);
  const float tolerance = spec.Real("tolerance", 0.1, 0, 1);
  return {.rank = [=](const Document& document, const Task& task) {
    return Ranking{ScoreBySimilarity(
        TfIdf(document), threshold,
        [=](const SimilarityGraph& graph) {
          return Centrality(graph, tolerance);
        },
        task.stopped)};
  }};
}

}  // namespace pith
