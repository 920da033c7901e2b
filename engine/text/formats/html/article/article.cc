#include "engine/text/formats/html/article/article.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/text/formats/html/article/evidence.h"
#include "engine/text/formats/html/article/layout.h"
#include "engine/text/formats/html/article/trees.h"
#include "engine/text/formats/html/hints.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// For each block, whether it is kept.
using Kept = std::vector<bool>;

// A fragment or a document, in which nothing speaks of a site around it.
bool IsBare(const Page& page, const Layout& layout) {
  const bool has_landmarks =
      std::ranges::any_of(page.elements, [](const Element& element) {
        return (element.hints & kFurniture) || element.tag == "article"_tag ||
               element.tag == "main"_tag;
      });
  return !has_landmarks &&
         layout.SumOf(layout[0]).link_blocks * 10 <= page.places.size();
}

// Beside real paragraphs, short loose text is a label: "5 min read".
void DropLabels(const Page& page, size_t longest, Kept& kept) {
  const auto marked = [](const Placement& place) {
    return place.tag == "p"_tag || place.tag == "li"_tag ||
           place.tag == "dd"_tag;
  };
  const bool has_paragraphs = std::ranges::any_of(page.places, marked);
  for (size_t i = 0; has_paragraphs && i < kept.size(); ++i) {
    const Block& block = page.prose.blocks()[i];
    const std::string_view text = page.prose.TextOf(block);
    if (block.kind == BlockKind::kParagraph && !marked(page.places[i]) &&
        text.size() <= longest && !HasFinalStop(text)) {
      kept[i] = false;
    }
  }
}

Kept KeepLikelyProse(const Page& page, const Layout& layout) {
  const std::vector<Block>& blocks = page.prose.blocks();
  const Witness witness(page, layout);
  Kept kept(blocks.size());
  const Box& core = layout[layout.core()];
  // Nothing before both the title and the core is the article.
  const uint32_t start = std::min(layout.title().value_or(0), core.first);
  for (uint32_t i = start; i < blocks.size(); ++i) {
    kept[i] = blocks[i].IsProse() && ArticleOdds(witness.On(i)) > 0;
  }
  if (std::ranges::contains(kept, true)) return kept;
  for (uint32_t i = core.first; i < core.end; ++i) {
    kept[i] = blocks[i].IsProse() && !(layout.BoxOf(i).apart & kFurniture);
  }
  return kept;
}

// Keeps the headings, tables, code and notes that stand with the kept prose.
void KeepTheRest(const Page& page, const Layout& layout, Kept& kept) {
  const std::vector<Block>& blocks = page.prose.blocks();
  const Box& core = layout[layout.core()];
  uint32_t first = core.first;
  uint32_t end = core.end;
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    if (!kept[i]) continue;
    first = std::min(first, i);
    end = std::max(end, i + 1);
  }
  const std::optional<uint32_t> title = layout.title();
  // The level of the highest heading since the next block that is kept.
  constexpr int kNothingFollows = 0;
  int open_level = kNothingFollows;
  for (uint32_t i = end; i-- > 0;) {
    const Block& block = blocks[i];
    const bool furniture = (layout.BoxOf(i).apart & kFurniture) != 0;
    if (block.kind == BlockKind::kHeading) {
      const bool near = title && *title < first ? i > *title : i + 2 >= first;
      kept[i] = near && !furniture && block.level < open_level;
      if (!furniture) open_level = std::min<int>(open_level, block.level);
      continue;
    }
    if (!block.IsProse()) {
      kept[i] = block.kind != BlockKind::kOther && i >= first && !furniture;
    }
    if (kept[i]) open_level = UINT8_MAX;
  }
  if (title && *title < end && blocks[*title].kind == BlockKind::kHeading) {
    kept[*title] = true;
  }
}

}  // namespace

void KeepArticle(Page& page) {
  constexpr size_t kLongestLabel = 100;
  if (page.places.empty()) return;
  const Layout layout(page);
  Kept kept;
  if (IsBare(page, layout)) {
    kept.assign(page.places.size(), true);
    DropLabels(page, kLongestLabel, kept);
  } else {
    kept = KeepLikelyProse(page, layout);
    DropLabels(page, kLongestLabel / 4, kept);
    KeepTheRest(page, layout, kept);
  }
  for (uint32_t i = 0; i < kept.size(); ++i) {
    if (!kept[i]) page.prose.blocks()[i].kind = BlockKind::kOther;
  }
}

}  // namespace pith
