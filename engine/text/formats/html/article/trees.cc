#include "engine/text/formats/html/article/trees.h"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace pith {
namespace embedded {
std::string_view ArticleTrees();
}  // namespace embedded

namespace {

constexpr int kDepth = 5;
constexpr size_t kLeaves = 1 << kDepth;

// As the file holds it. The root is node 1, and node n has the children 2n and,
// for evidence above its threshold, 2n + 1.
struct Tree {
  std::array<uint8_t, kLeaves> evidence;
  std::array<float, kLeaves> thresholds;
  std::array<float, kLeaves> leaves;
};

}  // namespace

float ArticleOdds(const Evidence& evidence) {
  const std::string_view file = embedded::ArticleTrees();
  const std::span trees(reinterpret_cast<const Tree*>(file.data()),
                        file.size() / sizeof(Tree));
  float odds = 0;
  for (const Tree& tree : trees) {
    size_t node = 1;
#pragma GCC unroll 8
    for (int depth = 0; depth < kDepth; ++depth) {
      node = 2 * node + (evidence[tree.evidence[node]] > tree.thresholds[node]);
    }
    odds += tree.leaves[node - kLeaves];
  }
  return odds;
}

}  // namespace pith
