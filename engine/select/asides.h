// The author's own words that are not the text's content.
#pragma once

#include <cstdint>

#include "engine/text/document.h"

namespace pith {

// Whether the sentence defines a contract's term, is a greeting or a courtesy,
// or stands under a heading such as "References" or "Licence".
bool IsAside(const Document& document, uint32_t sentence);

}  // namespace pith
