// What an HTML element's name and attributes say of its content.
#pragma once

#include <cstdint>
#include <string_view>

namespace pith {

enum ElementRole : uint16_t {
  kBreaksText = 1 << 0,  // No sentence runs into it or out of it.
  kHidden = 1 << 1,
  kNotProse = 1 << 2,  // Code and captions.
  kHeadingRole = 1 << 3,
  kTopHeading = 1 << 4,
  kItem = 1 << 5,
  kParagraphRole = 1 << 6,
  kLink = 1 << 7,
  kChrome = 1 << 8,   // Likely a menu, a notice, comments or the like.
  kArticle = 1 << 9,  // Likely holds the article.
  kTable = 1 << 10,
  kCell = 1 << 11,
  kHeaderCell = 1 << 12,
  kLineBreak = 1 << 13,
  kSection = 1 << 14,  // Its id spells its title, and hints at nothing.
  kInlineCode = 1 << 15,
};

// Both take names in lower case, and return ElementRole bits.
uint16_t RolesOfElement(std::string_view name);
uint16_t RolesOfAttribute(std::string_view name, std::string_view value);

}  // namespace pith
