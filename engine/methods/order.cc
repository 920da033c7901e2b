#include "engine/methods/order.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <absl/container/flat_hash_set.h>

#include "engine/select/remaining_budget.h"

namespace pith {
namespace {

// How many sentences of average length the budget holds.
double SentencesWithin(const Document& document, const Budget& budget) {
  const RemainingBudget remaining(document, budget);
  double cost = 1e-9;
  for (uint32_t i = 0; i < document.sentences.size(); ++i)
    cost += remaining.Cost(i);
  return remaining.left() / cost * document.sentences.size();
}

}  // namespace

size_t SentencesToOrder(const Document& document, const Budget& budget) {
  const double wanted = std::ceil(1.5 * SentencesWithin(document, budget)) + 2;
  return std::min<double>(wanted, document.sentences.size());
}

std::vector<uint32_t> Largest(std::span<const float> values, size_t count) {
  std::vector<uint32_t> indices(values.size());
  std::iota(indices.begin(), indices.end(), 0);
  const auto end = indices.begin() + std::min(count, values.size());
  std::ranges::partial_sort(
      indices, end, {}, [&](uint32_t i) { return std::pair(-values[i], i); });
  return {indices.begin(), end};
}

std::vector<uint32_t> TakeInTurns(std::span<const std::vector<uint32_t>> queues,
                                  size_t count) {
  std::vector<std::span<const uint32_t>> waiting(queues.begin(), queues.end());
  absl::flat_hash_set<uint32_t> taken;
  std::vector<uint32_t> order;
  while (!waiting.empty() && order.size() < count) {
    for (std::span<const uint32_t>& queue : waiting) {
      while (!queue.empty() && !taken.insert(queue.front()).second) {
        queue = queue.subspan(1);
      }
      if (!queue.empty() && order.size() < count)
        order.push_back(queue.front());
    }
    std::erase_if(waiting, [](auto queue) { return queue.empty(); });
  }
  return order;
}

std::vector<float> ScoresOfOrder(std::span<const uint32_t> order,
                                 const SparseMatrix& sentences) {
  const std::vector<float> whole = ColumnSums(sentences);
  std::vector<float> scores(sentences.rows());
  for (size_t i = 0; i < scores.size(); ++i) {
    scores[i] = Dot(sentences.Row(i), whole);
  }
  ScaleToOne(scores);
  for (float& score : scores) score /= 2;
  for (size_t place = 0; place < order.size(); ++place) {
    scores[order[place]] = 1 - 0.5 * place / order.size();
  }
  return scores;
}

void ScaleToOne(std::span<float> values) {
  const float largest = std::ranges::max(values);
  if (largest == 0) return;
  for (float& value : values) value /= largest;
}

}  // namespace pith
