// What may stand before a sentence without being part of it: the name of its
// speaker, or a news agency's dateline.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/formats/prose.h"

namespace pith {

struct Turn {
  std::string_view speaker;  // Empty if the text does not start with one.
  std::string_view speech;
};

// Reads "Name: speech", with or without a time before or after the name.
Turn TurnOf(std::string_view text);

// Where enough paragraphs start like turns, moves their speakers' names out of
// the blocks and into cues.
void FindSpeakers(Prose& prose);

// The bytes of "LONDON (Reuters) - " or the like at the start, or 0.
size_t DatelineSize(std::string_view text);

}  // namespace pith
