// What a report or a paper has besides its prose, known by its words alone.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/text/formats/prose.h"

namespace pith {

// "Figure 3: ...", "Table 2. ...", but not "Figure 3 shows".
bool StartsCaption(std::string_view text);

// "References", "7 Bibliography"
bool IsReferencesHeading(std::string_view text);

// Whether it has a number in brackets at its start, a year or an address.
bool LooksLikeCitation(std::string_view text);

// 1 for "2 Method", "II. Method" and "Chapter 2", 2 for "2.3 Data", and so on.
// 0 for a heading without a number.
uint8_t LevelOfNumbering(std::string_view heading);

// Gives captions and the entries of a list of references their kinds, and
// leaves out the notices around an electronic book.
void FindApparatus(Prose& prose);

}  // namespace pith
