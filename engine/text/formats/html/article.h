// Tells an article's prose from what surrounds it in marked-up text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/text/formats/prose.h"

namespace pith {

// Whether a block with so many bytes in links is a menu's entry or a teaser,
// and not a sentence that has links.
bool IsLinks(std::string_view block, size_t link_bytes);

// The blocks of an element that may be the article, or chrome around it.
struct Region {
  uint32_t first_block;
  uint32_t end_block;
  uint16_t
      roles;  // ElementRole bits, with kHeadingRole if it holds a top heading.
};

// Turns the blocks outside the article into BlockKind::kOther. Inner regions
// come before those around them.
void KeepArticle(const std::vector<Region>& regions, Prose& prose);

}  // namespace pith
