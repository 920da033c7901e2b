// Tells a page's article from what surrounds it.
#pragma once

#include "engine/text/formats/html/page.h"

namespace pith {

// Turns the blocks outside the article into BlockKind::kOther.
void KeepArticle(Page& page);

}  // namespace pith
