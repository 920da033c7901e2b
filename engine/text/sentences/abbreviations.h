// Abbreviations that a language's lists do not have, known by their looks.
#pragma once

#include <string_view>

#include "engine/text/words/language.h"

namespace pith {

// Each takes a word as it is written, without its dot.

// Whether it is a title that many languages set before a name: "Ing", "Mgr".
bool IsCommonTitle(std::string_view word);

// Whether it has a capital and cannot be spoken: "Bldg", or in English "Engr".
bool LooksAbbreviated(std::string_view word, const Language& language);

}  // namespace pith
