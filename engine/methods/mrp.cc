// mrp: the mutual reinforcement principle (Zha, 2002). Clusters the sentences
// into topics, and takes the most salient of each in turn.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/methods/matrix/singular.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

struct MrpOptions {
  Weighting weighting;
  int clusters;
  // What each neighbour in a cluster adds to a sentence's cosine with it.
  double link;
};

using Clustering = std::vector<uint32_t>;  // A cluster for each sentence.

// Of length 1, or all zeros.
std::vector<float> Centroid(const SparseMatrix& unit_rows,
                            const Clustering& clustering, uint32_t cluster) {
  std::vector<float> sum(unit_rows.columns);
  for (size_t i = 0; i < clustering.size(); ++i) {
    if (clustering[i] == cluster) AddScaled(sum, 1, unit_rows.Row(i));
  }
  const float squares =
      std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F);
  const float scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
  for (float& value : sum) value *= scale;
  return sum;
}

// Moves each sentence to the cluster that draws it most.
Clustering Reassign(const SparseMatrix& unit_rows, const Clustering& before,
                    uint32_t clusters, float link) {
  const size_t count = before.size();
  Clustering after = before;
  std::vector<float> strongest(count);
  for (uint32_t cluster = 0; cluster < clusters; ++cluster) {
    const std::vector<float> centroid = Centroid(unit_rows, before, cluster);
    for (size_t i = 0; i < count; ++i) {
      const int neighbours = (i > 0 && before[i - 1] == cluster) +
                             (i + 1 < count && before[i + 1] == cluster);
      const float pull = Dot(unit_rows.Row(i), centroid) + link * neighbours;
      if (pull > strongest[i]) {
        strongest[i] = pull;
        after[i] = cluster;
      }
    }
  }
  return after;
}

// Spherical k-means, which starts from equal stretches of the text.
Clustering Cluster(const SparseMatrix& sentences, const MrpOptions& options,
                   const Task& task) {
  constexpr int kMostRounds = 6;
  const SparseMatrix unit_rows = WithUnitRows(sentences);
  const size_t count = sentences.rows();
  const size_t clusters = std::min<size_t>(options.clusters, count);
  Clustering clustering(count);
  for (size_t i = 0; i < count; ++i) clustering[i] = i * clusters / count;
  for (int round = 0; round < kMostRounds && !task.stopped(); ++round) {
    Clustering next = Reassign(unit_rows, clustering, clusters, options.link);
    if (next == clustering) break;
    clustering = std::move(next);
  }
  return clustering;
}

Ranking RankBySaliency(const Document& document, const Task& task,
                       const MrpOptions& options) {
  const SparseMatrix sentences = TermMatrix(document, options.weighting);
  const size_t count = SentencesToOrder(document, task.budget);
  std::vector<std::vector<uint32_t>> queues;
  for (const Submatrix& cluster :
       Partition(sentences, Cluster(sentences, options, task))) {
    // Terms and sentences that reinforce each other converge on this vector.
    for (const SingularVector& saliency :
         LeadingSingularVectors(cluster.matrix, 1, task.stopped)) {
      queues.push_back(Largest(saliency.entries, count));
      for (uint32_t& row : queues.back()) row = cluster.rows[row];
    }
  }
  return {ScoresOfOrder(TakeInTurns(queues, count), sentences)};
}

}  // namespace

Method MakeMrp(Spec& spec, const MethodContext& context) {
  const MrpOptions options{
      .weighting = ReadWeighting(spec, Weighting::kBinary),
      .clusters = spec.Integer("clusters", 2, 1, context.limits.max_nmf_rank),
      .link = spec.Real("link", 0.2, 0, 1)};
  return {.rank = [options](const Document& document, const Task& task) {
    return RankBySaliency(document, task, options);
  }};
}

}  // namespace pith
