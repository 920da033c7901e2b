// Finds a page's columns by the gutter that has the most text on both sides.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "client/files/pdf/page.h"

namespace pith::client::pdf {
namespace {

constexpr float kSlack = 3;  // Points by which a line may stick out.

// The bytes of its lines that are long enough to be running text, and not cells
// or labels.
size_t WeightOf(const Block& block) {
  size_t weight = 0;
  for (const Line& line : block.lines) {
    if (line.box.width() > 7 * line.size) weight += line.text.size();
  }
  return weight;
}

// The text that stands beside text on the other side, on the weaker side.
size_t SupportOf(float gutter, std::span<const Block> blocks,
                 std::span<const size_t> weights) {
  std::optional<Box> sides[2];
  size_t weight[2] = {};
  const auto side_of = [&](const Block& block) {
    return block.box.right <= gutter           ? 0
           : block.box.left >= gutter - kSlack ? 1
                                               : -1;
  };
  for (size_t i = 0; i < blocks.size(); ++i) {
    const int side = side_of(blocks[i]);
    if (side < 0 || weights[i] == 0) continue;
    sides[side] = sides[side].value_or(blocks[i].box).With(blocks[i].box);
  }
  if (!sides[0] || !sides[1]) return 0;
  for (size_t i = 0; i < blocks.size(); ++i) {
    const int side = side_of(blocks[i]);
    if (side < 0) continue;
    const Box other = sides[1 - side].value_or(Box{});
    if (blocks[i].box.top < other.bottom && other.top < blocks[i].box.bottom)
      weight[side] += weights[i];
  }
  return std::min(weight[0], weight[1]);
}

// Tries the left edges of the heaviest blocks.
std::optional<float> FindGutter(std::span<const Block> blocks) {
  constexpr size_t kMostTries = 24;
  std::vector<size_t> weights;
  std::vector<size_t> heaviest;
  for (const Block& block : blocks) {
    heaviest.push_back(weights.size());
    weights.push_back(WeightOf(block));
  }
  std::ranges::stable_sort(heaviest, std::greater(),
                           [&](size_t i) { return weights[i]; });
  std::optional<float> best;
  size_t most = 0;
  for (const size_t i : heaviest | std::views::take(kMostTries)) {
    const float gutter = blocks[i].box.left;
    const size_t support = SupportOf(gutter, blocks, weights);
    if (support > most || (support == most && best && gutter < *best)) {
      most = support;
      best = gutter;
    }
  }
  return best;
}

// Takes blocks that are sorted from the top down.
void SortColumns(std::span<Block> blocks, bool right_to_left, int depth) {
  constexpr int kDeepest = 4;
  const std::optional<float> gutter =
      depth < kDeepest ? FindGutter(blocks) : std::nullopt;
  if (!gutter) return;
  const auto spans = [&](const Block& block) {
    // A number or a label that strays into the gutter parts nothing.
    return block.box.left < *gutter - 8 * kSlack &&
           block.box.right > *gutter + kSlack;
  };
  const auto comes_first = [&](const Block& block) {
    return ((block.box.left + block.box.right) / 2 < *gutter) != right_to_left;
  };
  for (auto begin = blocks.begin(); begin != blocks.end();) {
    auto end = std::find_if(begin, blocks.end(), spans);
    const auto middle = std::stable_partition(begin, end, comes_first);
    SortColumns({begin, middle}, right_to_left, depth + 1);
    SortColumns({middle, end}, right_to_left, depth + 1);
    // What spans these columns may have its own.
    begin = std::find_if_not(end, blocks.end(), spans);
    SortColumns({end, begin}, right_to_left, depth + 1);
  }
}

// Whether `lower` starts on the very next line of the same column.
bool GoesOnBelow(const Block& upper, const Block& lower) {
  const Line& last = upper.lines.back();
  const Line& first = lower.lines.front();
  const float gap = first.box.top - last.box.bottom;
  const float indent = last.right_to_left ? last.box.right - first.box.right
                                          : first.box.left - last.box.left;
  return !upper.table && !lower.table &&
         std::abs(last.size - first.size) < 0.2F * last.size &&
         -0.4F * last.size < gap && gap < 0.45F * last.size &&
         std::abs(indent) < 3 * last.size &&
         last.box.width() > 10 * last.size &&
         lower.box.width() < upper.box.width() + 4 * last.size &&
         (lower.lines.size() <= 2 ||
          upper.box.width() < 1.3F * lower.box.width());
}

// Poppler starts a block where the font changes, as after "Table 1:". Takes
// blocks that are sorted from the top down.
void JoinStackedBlocks(std::vector<Block>& blocks) {
  constexpr size_t kMostBetween = 100;
  std::vector<Block> joined;
  for (Block& block : blocks) {
    const auto end = joined.rbegin() + static_cast<ptrdiff_t>(std::min(
                                           joined.size(), kMostBetween));
    const auto upper = std::find_if(
        joined.rbegin(), end,
        [&](const Block& other) { return GoesOnBelow(other, block); });
    if (upper == end) {
      joined.push_back(std::move(block));
    } else {
      upper->box = upper->box.With(block.box);
      std::ranges::move(block.lines, std::back_inserter(upper->lines));
    }
  }
  blocks = std::move(joined);
}

}  // namespace

void SortIntoReadingOrder(Page& page) {
  ptrdiff_t balance = 0;
  for (const Block& block : page.blocks) {
    for (const Line& line : block.lines)
      balance += std::ssize(line.text) * (line.right_to_left ? 1 : -1);
  }
  const bool right_to_left = balance > 0;
  std::vector<Block>& blocks = page.blocks;
  std::ranges::stable_sort(blocks, {},
                           [](const Block& block) { return block.box.top; });
  JoinStackedBlocks(blocks);
  // Those that start on one line are read along it.
  for (auto begin = blocks.begin(); begin != blocks.end();) {
    const float limit = begin->box.top + begin->lines[0].size / 2;
    const auto end =
        std::find_if(begin + 1, blocks.end(),
                     [&](const Block& block) { return block.box.top > limit; });
    std::stable_sort(begin, end, [&](const Block& one, const Block& other) {
      return right_to_left ? one.box.left > other.box.left
                           : one.box.left < other.box.left;
    });
    begin = end;
  }
  SortColumns(blocks, right_to_left, 0);
}

}  // namespace pith::client::pdf
