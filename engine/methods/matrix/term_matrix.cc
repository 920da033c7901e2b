#include "engine/methods/matrix/term_matrix.h"

#include <algorithm>
#include <cmath>

namespace pith {
namespace {

SparseMatrix CountTerms(const Document& document) {
  SparseMatrix matrix{.columns = document.terms.size()};
  matrix.entries.reserve(document.tokens.size());
  matrix.starts.reserve(document.sentences.size() + 1);
  // For each term, one past its latest entry.
  std::vector<uint32_t> latest(matrix.columns);
  for (const Sentence& sentence : document.sentences) {
    for (const auto [term, flags] : document.TokensOf(sentence)) {
      if (flags & kStopWord) continue;
      if (latest[term] > matrix.starts.back()) {
        ++matrix.entries[latest[term] - 1].weight;
      } else {
        matrix.entries.push_back({term, 1});
        latest[term] = matrix.entries.size();
      }
    }
    matrix.EndRow();
  }
  return matrix;
}

float LocalWeight(Weighting weighting, float tf, float max) {
  switch (weighting) {
    case Weighting::kBinary:
    case Weighting::kModifiedBinary:
      return 1;
    case Weighting::kAugmented:
    case Weighting::kOrdinaryAugmented:
      return 0.5F + 0.5F * tf / max;
    case Weighting::kLog:
    case Weighting::kOrdinaryLog:
      return std::log(1 + tf);
    default:
      return tf;
  }
}

}  // namespace

Weighting ReadWeighting(Spec& spec, Weighting otherwise) {
  static constexpr std::string_view kNames[] = {
      "none",     "binary",          "augmented",          "log",
      "ordinary", "modified-binary", "ordinary-augmented", "ordinary-log"};
  return static_cast<Weighting>(
      spec.Choice("weighting", static_cast<size_t>(otherwise), kNames));
}

SparseMatrix TermMatrix(const Document& document, Weighting weighting) {
  SparseMatrix matrix = CountTerms(document);
  if (weighting == Weighting::kNone) return matrix;
  for (size_t row = 0; row < matrix.rows(); ++row) {
    float max = 0;
    for (const auto& entry : matrix.Row(row)) max = std::max(max, entry.weight);
    for (auto& entry : matrix.Row(row)) {
      entry.weight = LocalWeight(weighting, entry.weight, max);
    }
  }
  if (weighting >= Weighting::kOrdinary) {
    const std::vector<uint32_t> holders = ColumnCounts(matrix);
    const float sentences = matrix.rows();
    for (auto& [term, weight] : matrix.entries) {
      weight *= std::log(sentences / holders[term]);
    }
  }
  return matrix;
}

}  // namespace pith
