// lgp: local and global properties (Kruengkrai and Jaruskulchai, 2003). Mixes
// how densely a sentence holds significant words with how many sentences are
// like it.

#include <algorithm>

#include "engine/methods/matrix/similarity.h"
#include "engine/methods/matrix/term_matrix.h"
#include "engine/methods/order.h"
#include "engine/methods/table.h"

namespace pith {
namespace {

struct LgpOptions {
  Weighting weighting;
  double significant;  // The share of the terms, the most frequent, that are.
  int gap;             // The most other words between two of one cluster.
  double threshold;    // The cosine above which sentences are alike.
  double local;        // The local score's share in the mix.
};

// For each term, how many times it is used where it is no stop word.
std::vector<uint32_t> CountUses(const Document& document) {
  std::vector<uint32_t> uses(document.terms.size());
  for (const auto [term, flags] : document.tokens) {
    uses[term] += !(flags & kStopWord);
  }
  return uses;
}

// How many uses make a term significant: at least two.
uint32_t LeastSignificant(std::vector<uint32_t> uses, double share) {
  std::erase(uses, 0);
  if (uses.empty()) return 2;
  const auto last = uses.begin() + static_cast<int>(share * (uses.size() - 1));
  std::ranges::nth_element(uses, last, std::greater());
  return std::max(*last, 2U);
}

// Luhn (1958): the best cluster's significant words squared, over its length.
// `places` are where a sentence's significant words stand.
float BestCluster(std::span<const int> places, int gap) {
  float best = 0;
  for (size_t first = 0, end = 1; end <= places.size(); ++end) {
    if (end < places.size() && places[end] - places[end - 1] <= gap + 1)
      continue;
    const float words = end - first;
    best =
        std::max(best, words * words / (places[end - 1] - places[first] + 1));
    first = end;
  }
  return best;
}

std::vector<float> LocalScores(const Document& document,
                               const LgpOptions& options) {
  const std::vector<uint32_t> uses = CountUses(document);
  const uint32_t least = LeastSignificant(uses, options.significant);
  std::vector<float> scores;
  std::vector<int> places;
  for (const Sentence& sentence : document.sentences) {
    places.clear();
    for (int place = 0;
         const auto [term, flags] : document.TokensOf(sentence)) {
      if (!(flags & kStopWord) && uses[term] >= least) places.push_back(place);
      ++place;
    }
    scores.push_back(BestCluster(places, options.gap));
  }
  return scores;
}

// How many other sentences are like each.
std::vector<float> CountNeighbours(const SimilarityGraph& graph) {
  std::vector<float> degrees = graph.Degrees();
  for (float& degree : degrees) degree = std::max(degree - 1, 0.0F);
  return degrees;
}

Ranking RankByProperties(const Document& document, const Task& task,
                         const LgpOptions& options) {
  std::vector<float> local = LocalScores(document, options);
  std::vector<float> global =
      ScoreBySimilarity(TermMatrix(document, options.weighting),
                        options.threshold, CountNeighbours, task.stopped);
  ScaleToOne(local);
  ScaleToOne(global);
  Ranking ranking;
  for (size_t i = 0; i < local.size(); ++i) {
    ranking.scores.push_back(options.local * local[i] +
                             (1 - options.local) * global[i]);
  }
  if (task.explain) ranking.reasons = {{"local", local}, {"global", global}};
  return ranking;
}

}  // namespace

Method MakeLgp(Spec& spec, const MethodContext& /*context*/) {
  const LgpOptions options{.weighting = ReadWeighting(spec, Weighting::kBinary),
                           .significant = spec.Real("significant", 0.3, 0, 1),
                           .gap = spec.Integer("gap", 4, 0, 100),
                           .threshold = spec.Real("threshold", 0.1, 0, 0.99),
                           .local = spec.Real("local", 0.25, 0, 1)};
  return {.rank = [options](const Document& document, const Task& task) {
    return RankByProperties(document, task, options);
  }};
}

}  // namespace pith
