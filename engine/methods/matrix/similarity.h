// The graph that links sentences whose cosine passes a threshold.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/methods/matrix/sparse.h"

namespace pith {

struct SimilarityGraph {
  struct Link {
    uint32_t a;
    uint32_t b;  // At most a: a sentence that has any weight links to itself.
  };

  // sums[i] is the sum of `values` over the nodes that i links to.
  std::vector<float> SumOverLinks(const std::vector<float>& values) const;

  std::vector<float> Degrees() const {
    return SumOverLinks(std::vector<float>(nodes, 1));
  }

  size_t nodes;
  std::vector<Link> links;
};

// The graph has a link for up to every pair, so it is whole only up to this
// many sentences: about 25,000 words.
inline constexpr size_t kMostGraphNodes = 1024;

// A score for each sentence, from `score`, which gives one for each node.
//
// A longer text is dealt out, like cards, into the fewest graphs that hold it.
// Each is an even sample of the whole, and all are of one size, so their scores
// compare with each other and estimate those of the whole graph, in linear
// time.
std::vector<float> ScoreBySimilarity(
    SparseMatrix sentences, float threshold,
    const std::function<std::vector<float>(const SimilarityGraph&)>& score,
    const std::function<bool()>& stopped);

}  // namespace pith
