#include "engine/text/formats/html/article.h"

#include <algorithm>
#include <vector>

#include "engine/text/formats/html/elements.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// The bytes of prose in any run of blocks, as they were when it was made.
class Weights {
 public:
  explicit Weights(const std::vector<Block>& blocks) {
    before_.reserve(blocks.size() + 1);
    before_.push_back(0);
    for (const Block& block : blocks) {
      before_.push_back(before_.back() +
                        (block.IsProse() ? block.end - block.begin : 0));
    }
  }

  size_t Of(const Region& region) const {
    return before_[region.end_block] - before_[region.first_block];
  }

  double ShareOf(const Region& region) const {
    return static_cast<double>(Of(region)) /
           std::max<size_t>(before_.back(), 1);
  }

 private:
  std::vector<size_t> before_;
};

// The blocks that every region which claims to be the article overlaps.
Region CommonToArticles(const std::vector<Region>& regions, uint32_t blocks) {
  Region common = {0, blocks};
  for (const Region& region : regions) {
    if (!(region.roles & kArticle)) continue;
    common.first_block = std::max(common.first_block, region.first_block);
    common.end_block = std::min(common.end_block, region.end_block);
  }
  return common;
}

// Chrome may outweigh an article that lies elsewhere, as comments do. If there
// is no such article, what holds most of the prose is the page's frame.
bool IsSurroundings(const Region& region, const Weights& weights,
                    const Region& common) {
  // A cell with this much prose is part of the layout, not of a table.
  constexpr size_t kLongestCell = 300;
  const double share = weights.ShareOf(region);
  if ((region.roles & kCell) && weights.Of(region) <= kLongestCell) return true;
  if (!(region.roles & kChrome)) return false;
  const bool vouched = (region.roles & (kArticle | kHeadingRole)) != 0;
  const bool article_elsewhere = common.end_block <= region.first_block ||
                                 common.first_block >= region.end_block;
  return share < (vouched ? 0.3 : article_elsewhere ? 0.98 : 0.7);
}

// Drops the regions for which `drop` holds, in time linear in their number.
template <typename Drop>
void DropRegions(const std::vector<Region>& regions, std::vector<Block>& blocks,
                 Drop drop) {
  std::vector<int> steps(blocks.size() + 1);
  for (const Region& region : regions) {
    if (!drop(region)) continue;
    ++steps[region.first_block];
    --steps[region.end_block];
  }
  int depth = 0;
  for (size_t i = 0; i < blocks.size(); ++i) {
    depth += steps[i];
    if (depth > 0) blocks[i].kind = BlockKind::kOther;
  }
}

// The innermost region that claims to be the article and has most of the prose.
Region FindArticle(const std::vector<Region>& regions, const Weights& weights,
                   uint32_t blocks) {
  Region article = {0, blocks};
  for (size_t i = regions.size(); i-- > 0;) {
    const Region& region = regions[i];
    if (!(region.roles & kArticle) ||
        region.first_block < article.first_block ||
        region.end_block > article.end_block) {
      continue;
    }
    // The title vouches for a region. A part of an article must be most of it.
    const bool titled = (region.roles & kHeadingRole) != 0;
    const double of_page = titled ? 0.35 : 0.6;
    const double of_article = titled ? 0.6 : 0.9;
    const double least = article.roles == 0 ? of_page : of_article;
    if (static_cast<double>(weights.Of(region)) >=
        least * weights.Of(article)) {
      article = region;
    }
  }
  return article;
}

// The last top heading that little of the article's prose comes before.
const Region* FindTitle(const std::vector<Region>& regions,
                        const Weights& weights, const Region& article) {
  const Region* title = nullptr;
  for (const Region& region : regions) {
    if (!(region.roles & kTopHeading)) continue;
    const uint32_t start = std::max(article.first_block, region.first_block);
    const size_t before = weights.Of({article.first_block, start});
    const bool first =
        title == nullptr || title->first_block < article.first_block;
    if (start >= article.end_block || before * 5 > weights.Of(article) ||
        (!first &&
         before > weights.Of({article.first_block, title->first_block}))) {
      break;
    }
    title = &region;
  }
  return title;
}

}  // namespace

bool IsLinks(std::string_view block, size_t link_bytes) {
  if (link_bytes == 0) return false;
  block = Trim(block);
  return link_bytes * 100 >= block.size() * (HasFinalStop(block) ? 90 : 50);
}

// Markup only hints at the article, and pages misuse every hint, so each is
// weighed against where the prose is.
void KeepArticle(const std::vector<Region>& regions, Prose& prose) {
  std::vector<Block>& blocks = prose.blocks();
  const Weights page(blocks);
  const Region common = CommonToArticles(regions, blocks.size());
  DropRegions(regions, blocks, [&](const Region& region) {
    return IsSurroundings(region, page, common);
  });
  const Weights weights(blocks);
  Region article = FindArticle(regions, weights, blocks.size());
  const Region* title = FindTitle(regions, weights, article);
  if (title != nullptr) {
    // A standfirst may lie between the title and the article's element.
    const Region between = {std::min(title->first_block, article.first_block),
                            article.first_block};
    if (weights.Of(between) <= 400) article.first_block = title->first_block;
  }
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    if (i < article.first_block || i >= article.end_block) {
      blocks[i].kind = BlockKind::kOther;
    }
  }
  if (title != nullptr) blocks[title->first_block].kind = BlockKind::kHeading;
}

}  // namespace pith
