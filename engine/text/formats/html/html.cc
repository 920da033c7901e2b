#include "engine/text/formats/html/html.h"

#include <utility>

#include "engine/status.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/html/article/article.h"
#include "engine/text/formats/html/broken_paragraphs.h"
#include "engine/text/formats/html/tree.h"
#include "engine/text/formats/typed_items.h"

namespace pith {
namespace {

size_t ProseBytes(const Prose& prose) {
  size_t bytes = 0;
  for (const Block& block : prose.blocks()) {
    bytes += block.IsProse() ? block.end - block.begin : 0;
  }
  return bytes;
}

absl::StatusOr<Page> ReadArticle(std::string_view text, Reading reading,
                                 const TextLimits& limits) {
  PITH_ASSIGN_OR_RETURN(Page page, ParsePage(text, reading, limits));
  KeepArticle(page);
  JoinBrokenParagraphs(page.prose);
  FindUnmarkedHeadings(page.prose);
  FindTypedItems(page.prose);
  return page;
}

}  // namespace

absl::StatusOr<Prose> ReadHtml(std::string_view text,
                               const TextLimits& limits) {
  constexpr size_t kLittle = 200;
  constexpr size_t kFarMore = 4;
  PITH_ASSIGN_OR_RETURN(Page page, ReadArticle(text, Reading::kShown, limits));
  // A page may hide its article until a script has run.
  const size_t shown = ProseBytes(page.prose);
  if (shown < kLittle && page.hidden_bytes > kFarMore * shown) {
    PITH_ASSIGN_OR_RETURN(Page all,
                          ReadArticle(text, Reading::kHiddenToo, limits));
    if (ProseBytes(all.prose) > kFarMore * shown) return std::move(all.prose);
  }
  return std::move(page.prose);
}

absl::StatusOr<Prose> ReadWholeHtml(std::string_view text,
                                    const TextLimits& limits,
                                    std::vector<uint8_t>* quote_depths) {
  PITH_ASSIGN_OR_RETURN(Page page, ParsePage(text, Reading::kWhole, limits));
  if (quote_depths != nullptr) {
    quote_depths->clear();
    for (const Placement& place : page.places) {
      quote_depths->push_back(place.quotes);
    }
  }
  return std::move(page.prose);
}

}  // namespace pith
