// Headings that no markup shows.
#pragma once

#include <string_view>

#include "engine/text/formats/prose.h"

namespace pith {

// Whether a sentence ends within it. The dot of "2. Method" or "J. Lund" is
// none.
bool HasInnerStop(std::string_view text);

// Whether it has small letters, and no word of over three starts with one.
bool IsTitleCase(std::string_view text);

// Makes headings of the short blocks without a stop, if the rest have stops.
// Without a `level`, each has that of its numbering.
void FindHeadings(Prose& prose, uint8_t level = 0);

// The same for markup, whose paragraphs are taken at their word unless there
// are many to compare with.
void FindUnmarkedHeadings(Prose& prose);

// Makes a top heading of a first paragraph that looks like one, however short
// the text is.
void FindUnmarkedTitle(Prose& prose);

}  // namespace pith
