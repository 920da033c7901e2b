// How well each sentence answers the document's query.
#pragma once

#include <vector>

#include "engine/text/document.h"

namespace pith {

// Log-odds to add to each sentence's own, from 0 up. Empty where there is no
// query, or where the text has none of its words.
std::vector<float> QueryEvidence(const Document& document);

}  // namespace pith
