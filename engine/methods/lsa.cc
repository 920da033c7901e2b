// lsa: latent semantic analysis (Gong and Liu, 2001). For each singular vector
// in turn, takes the untaken sentence with the largest entry.

#include <algorithm>

#include "engine/methods/matrix/singular.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

struct LsaOptions {
  Weighting weighting;
  int rank;  // After this many vectors, the turn passes to the first again.
};

Ranking RankBySingularVectors(const Document& document, const Task& task,
                              const LsaOptions& options) {
  const SparseMatrix sentences = TermMatrix(document, options.weighting);
  const size_t count = SentencesToOrder(document, task.budget);
  std::vector<std::vector<uint32_t>> queues;
  for (const SingularVector& vector : LeadingSingularVectors(
           sentences, std::min<size_t>(count, options.rank), task.stopped)) {
    queues.push_back(Largest(vector.entries, count));
  }
  return {ScoresOfOrder(TakeInTurns(queues, count), sentences)};
}

}  // namespace

Method MakeLsa(Spec& spec, const MethodContext& context) {
  const LsaOptions options{
      .weighting = ReadWeighting(spec, Weighting::kBinary),
      .rank = spec.Integer("rank", 32, 1, context.limits.max_nmf_rank)};
  return {.rank = [options](const Document& document, const Task& task) {
    return RankBySingularVectors(document, task, options);
  }};
}

}  // namespace pith
