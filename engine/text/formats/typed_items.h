// Lists that no markup shows.
#pragma once

#include "engine/text/formats/prose.h"

namespace pith {

// Makes list items of the paragraphs that start with a bullet and a space, and
// leaves the bullets out. Find the headings first: some have a bullet too.
void FindTypedItems(Prose& prose);

}  // namespace pith
