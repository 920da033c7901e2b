// nmf: the sentences that most reflect the text's major topics, as found by
// non-negative matrix factorization (Lee, Park, Ahn and Kim, 2009).

#include <algorithm>

#include <Eigen/Core>
#include <fmt/format.h>

#include "engine/methods/matrix/factorize.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

// A row for each topic.
using ByTopic = Eigen::Map<Eigen::MatrixXf>;

struct NmfOptions {
  Weighting weighting;
  FactorOptions factors;
};

// No more topics than sentences, nor so many that the factors of a huge text
// outgrow it.
int RankFor(const SparseMatrix& sentences, size_t wanted) {
  constexpr size_t kMostValues = 8 << 20;
  const size_t affordable =
      std::max<size_t>(kMostValues / (sentences.rows() + sentences.columns), 8);
  return std::min({wanted, sentences.rows(), affordable});
}

std::vector<float> RowOf(const ByTopic& matrix, Eigen::Index topic) {
  return {matrix.row(topic).begin(), matrix.row(topic).end()};
}

// Names the topics by weight: "topic 1" is the heaviest.
void Explain(const ByTopic& w, const ByTopic& h, std::span<const float> weights,
             Ranking& ranking) {
  constexpr size_t kTopTerms = 8;
  for (const uint32_t topic : Largest(weights, weights.size())) {
    const std::vector<float> terms = RowOf(w, topic);
    std::vector<TermId> top_terms = Largest(terms, kTopTerms);
    const float faint = terms[top_terms.front()] / 10;
    std::erase_if(top_terms, [&](TermId term) { return terms[term] < faint; });
    ranking.topics.push_back({weights[topic], std::move(top_terms)});
    ranking.reasons.push_back(
        {fmt::format("topic {}", ranking.topics.size()), RowOf(h, topic)});
  }
}

Ranking RankByGenericRelevance(const Document& document, const Task& task,
                               NmfOptions options) {
  const SparseMatrix sentences = TermMatrix(document, options.weighting);
  Ranking ranking{.scores = std::vector<float>(sentences.rows())};
  const int rank = RankFor(sentences, options.factors.rank);
  options.factors.rank = rank;
  Factors factors = Factorize(sentences, options.factors, task.stopped);
  ByTopic w(factors.w.data(), rank, sentences.columns);
  ByTopic h(factors.h.data(), rank, sentences.rows());

  // WH is the same however a topic's scale is shared between them, but
  // relevance is not. So W's topics get length 1.
  const Eigen::ArrayXf lengths = w.rowwise().norm();
  if (lengths.minCoeff() == 0) return ranking;  // No term has any weight.
  w.array().colwise() /= lengths;
  h.array().colwise() *= lengths;

  // Equations 9 and 8.
  const Eigen::VectorXf weights = h.rowwise().sum() / h.sum();
  for (Eigen::Index i = 0; i < h.cols(); ++i) {
    ranking.scores[i] = weights.dot(h.col(i));
  }
  if (task.explain) Explain(w, h, std::span(weights.data(), rank), ranking);
  return ranking;
}

}  // namespace

Method MakeNmf(Spec& spec, const MethodContext& context) {
  const FactorOptions usual;
  const NmfOptions options{
      .weighting = ReadWeighting(spec, Weighting::kBinary),
      .factors = {.rank = spec.Integer("rank", usual.rank, 1,
                                       context.limits.max_nmf_rank),
                  .iterations = spec.Integer("iterations", usual.iterations, 1,
                                             context.limits.max_nmf_iterations),
                  .tolerance = spec.Real("tolerance", usual.tolerance, 0, 1)}};
  return {.rank = [options](const Document& document, const Task& task) {
    return RankByGenericRelevance(document, task, options);
  }};
}

}  // namespace pith
