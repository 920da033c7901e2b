#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"

namespace pith {

// Whether a block with so many bytes in links is a menu's entry or a teaser,
// and not a sentence that has links.
inline bool IsLinks(std::string_view block, size_t link_bytes) {
  if (link_bytes == 0) return false;
  block = Trim(block);
  return link_bytes >= block.size() ||
         link_bytes * 100 >= block.size() * (HasFinalStop(block) ? 90 : 50);
}

}  // namespace pith
