// Finds the conversation in a text that was read as prose.
#pragma once

#include "engine/text/formats/prose.h"
#include "engine/text/formats/transcript/speakers.h"

namespace pith {

// Where enough paragraphs start like turns, moves their speakers' names out of
// the blocks and into cues.
void FindSpeakers(Prose& prose);

// The same for plain text in which each name has a line of its own, and so was
// taken for a heading.
void FindNameLines(Prose& prose, Signs signs);

}  // namespace pith
