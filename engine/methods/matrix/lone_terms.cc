#include "engine/methods/matrix/lone_terms.h"

#include <algorithm>
#include <cmath>

namespace pith {

Merged MergeLoneTerms(const SparseMatrix& sentences) {
  const std::vector<uint32_t> holders = ColumnCounts(sentences);
  Merged merged{.shares{sentences.columns, {0, 0}}};
  uint32_t terms = 0;
  for (size_t term = 0; term < holders.size(); ++term) {
    if (holders[term] > 1) merged.shares[term] = {terms++, 1};
  }
  auto& entries = merged.sentences.entries;
  entries.reserve(sentences.entries.size());
  for (size_t row = 0; row < sentences.rows(); ++row) {
    float squares = 0;
    for (const auto [term, weight] : sentences.Row(row)) {
      if (holders[term] == 1) {
        squares += weight * weight;
      } else {
        entries.push_back({merged.shares[term].column, weight});
      }
    }
    if (const float length = std::sqrt(squares); length > 0) {
      for (const auto [term, weight] : sentences.Row(row)) {
        if (holders[term] == 1) merged.shares[term] = {terms, weight / length};
      }
      entries.push_back({terms++, length});
    }
    merged.sentences.EndRow();
  }
  // Terms without entries point at column 0, so it must exist.
  merged.sentences.columns = std::max(terms, 1U);
  return merged;
}

}  // namespace pith
