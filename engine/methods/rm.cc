// rm: the relevance measure (Gong and Liu, 2001). Takes the sentence with the
// largest inner product with the document, removes its terms from the document,
// and repeats.

#include <queue>

#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

struct Candidate {
  // The better is the greater: more relevant, or else earlier.
  bool operator<(const Candidate& other) const {
    return std::pair(relevance, other.sentence) <
           std::pair(other.relevance, sentence);
  }

  float relevance;
  uint32_t sentence;
};

std::vector<uint32_t> OrderByRelevance(const SparseMatrix& sentences,
                                       size_t count, const Task& task) {
  std::vector<float> document = ColumnSums(sentences);
  const auto rate = [&](uint32_t sentence) {
    return Candidate{Dot(sentences.Row(sentence), document), sentence};
  };
  std::vector<Candidate> all;
  all.reserve(sentences.rows());
  for (uint32_t i = 0; i < sentences.rows(); ++i) all.push_back(rate(i));
  std::priority_queue<Candidate> queue({}, std::move(all));

  // Relevance only falls, so a candidate is rated anew only when it is on top.
  std::vector<uint32_t> order;
  while (order.size() < count && queue.top().relevance > 0) {
    const Candidate best = queue.top();
    queue.pop();
    if (const Candidate now = rate(best.sentence); now < best) {
      queue.push(now);
      continue;
    }
    order.push_back(best.sentence);
    if (task.stopped()) break;
    for (const auto& entry : sentences.Row(best.sentence)) {
      document[entry.column] = 0;
    }
  }
  return order;
}

}  // namespace

Method MakeRm(Spec& spec, const MethodContext& /*context*/) {
  const Weighting weighting = ReadWeighting(spec, Weighting::kBinary);
  return {.rank = [weighting](const Document& document, const Task& task) {
    const SparseMatrix sentences = TermMatrix(document, weighting);
    const size_t count = SentencesToOrder(document, task.budget);
    return Ranking{
        ScoresOfOrder(OrderByRelevance(sentences, count, task), sentences)};
  }};
}

}  // namespace pith
