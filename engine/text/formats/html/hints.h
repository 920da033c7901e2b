// What an element's tag, role and names suggest of its content. Pages misuse
// every one of these, so they are evidence and no more.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/text/formats/html/tags.h"

namespace pith {

// The article's trees know the first 18 by their order.
enum Hint : uint32_t {
  // Of what surrounds an article.
  kCommentsHint = 1 << 0,
  kRelatedHint = 1 << 1,
  kNavigationHint = 1 << 2,
  kFooterHint = 1 << 3,
  kSidebarHint = 1 << 4,
  kShareHint = 1 << 5,
  kPromptHint = 1 << 6,  // Consent, newsletters, log-ins.
  kAdvertHint = 1 << 7,
  kAuthorHint = 1 << 8,
  kBylineHint = 1 << 9,  // Dates, tags and the like.
  kFurniture = (1 << 10) - 1,
  kHeaderHint = 1 << 10,
  kPictureHint = 1 << 11,
  kWidgetHint = 1 << 12,
  kFormHint = 1 << 13,

  // Of the article.
  kBodyHint = 1 << 14,  // As in "article-body".
  kArticleHint = 1 << 15,
  kContentHint = 1 << 16,
  kLeadHint = 1 << 17,

  // Of a kind of block.
  kCaptionHint = 1 << 18,
  kFootnotesHint = 1 << 19,
  kReferencesHint = 1 << 20,

  // Of how it is shown.
  kHiddenHint = 1 << 21,
  kPopupHint = 1 << 22,  // A hover card, or the words that bring it up.
  kCardHint = 1 << 23,   // The card itself.
  kNoteLinkHint = 1 << 24,
  kRaisedHint = 1 << 25,
};

constexpr int kWeighedHints = 18;

uint32_t HintsOfTag(Tag tag);

// Each takes an attribute's value.
uint32_t HintsOfClasses(std::string_view classes);
uint32_t HintsOfId(std::string_view id, Tag tag);
uint32_t HintsOfRole(std::string_view role);  // Also "itemprop", "epub:type".
uint32_t HintsOfStyle(std::string_view style);
uint32_t HintsOfTarget(std::string_view href);

}  // namespace pith
