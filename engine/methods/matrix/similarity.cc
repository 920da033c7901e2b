#include "engine/methods/matrix/similarity.h"

#include <algorithm>
#include <utility>

namespace pith {
namespace {

SimilarityGraph LinkRows(const SparseMatrix& unit_rows, float threshold) {
  SimilarityGraph graph{.nodes = unit_rows.rows()};
  const SparseMatrix holders = Transposed(unit_rows);
  std::vector<uint32_t> holders_so_far(holders.rows());
  std::vector<float> cosines(graph.nodes);
  std::vector<SimilarityGraph::Link> found(graph.nodes);
  for (uint32_t a = 0; a < graph.nodes; ++a) {
    for (const auto [term, weight] : unit_rows.Row(a)) {
      AddScaled(cosines, weight,
                holders.Row(term).first(++holders_so_far[term]));
    }
    // Without a branch, which no processor could predict.
    auto end = found.begin();
    for (uint32_t b = 0; b <= a; ++b) {
      *end = {a, b};
      end += std::exchange(cosines[b], 0) > threshold;
    }
    graph.links.insert(graph.links.end(), found.begin(), end);
  }
  return graph;
}

}  // namespace

std::vector<float> SimilarityGraph::SumOverLinks(
    const std::vector<float>& values) const {
  std::vector<float> sums(nodes);
  for (const auto [a, b] : links) {
    sums[a] += values[b];
    if (a != b) sums[b] += values[a];
  }
  return sums;
}

std::vector<float> ScoreBySimilarity(
    SparseMatrix sentences, float threshold,
    const std::function<std::vector<float>(const SimilarityGraph&)>& score,
    const std::function<bool()>& stopped) {
  sentences = WithUnitRows(std::move(sentences));
  const size_t count = sentences.rows();
  if (count <= kMostGraphNodes) return score(LinkRows(sentences, threshold));

  const size_t graphs = (count + kMostGraphNodes - 1) / kMostGraphNodes;
  std::vector<uint32_t> graph_of(count);
  for (size_t i = 0; i < count; ++i) graph_of[i] = i % graphs;
  std::vector<float> scores(count);
  for (const Submatrix& sample : Partition(sentences, graph_of)) {
    if (stopped()) break;
    const std::vector<float> part = score(LinkRows(sample.matrix, threshold));
    for (size_t i = 0; i < part.size(); ++i) scores[sample.rows[i]] = part[i];
  }
  return scores;
}

}  // namespace pith
