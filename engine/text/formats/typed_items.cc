#include "engine/text/formats/typed_items.h"

#include "engine/text/characters.h"
#include "engine/text/formats/lines.h"

namespace pith {

void FindTypedItems(Prose& prose) {
  for (Block& block : prose.blocks()) {
    const std::string_view text = prose.TextOf(block);
    const Character first = CharacterAt(text, 0);
    if (!block.IsProse() || !IsBullet(first.code)) continue;
    const size_t rest = SkipWhile(text, first.size, IsSpace);
    if (rest == first.size || rest == text.size()) continue;
    block.begin += rest;
    block.kind = BlockKind::kListItem;
  }
}

}  // namespace pith
