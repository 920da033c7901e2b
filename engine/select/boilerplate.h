#pragma once

#include "engine/text/document.h"

namespace pith {

// Whether the sentence is a publisher's and not the author's: a caption, a
// credit, a notice, a call to subscribe, a trail of links or a bare address.
bool IsBoilerplate(const Sentence& sentence);

}  // namespace pith
