// A page that was made from print may end a paragraph in mid-sentence, at the
// end of a line or a sheet.
#pragma once

#include "engine/text/formats/prose.h"

namespace pith {

// Joins such parts, and drops the page number that stands between them.
void JoinBrokenParagraphs(Prose& prose);

}  // namespace pith
