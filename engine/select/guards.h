// How well a sentence reads in a summary, whatever its score.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/model/constants.h"
#include "engine/text/document.h"

namespace pith {

// The one of a text's first sentences that says what its subject is, if any.
std::optional<uint32_t> OpeningDefinition(const Document& document);

// A factor on the sentence's worth: below 1 for an open quotation, a question
// or halting speech, and above 1 for the sentence that opens a text, says
// what its subject is, or is marked as its summary.
float Readability(const Document& document, uint32_t sentence,
                  bool by_sentences, const Constants& constants);

// A further factor for the sentence without the one before it: below 1 if it
// opens with a word that points back.
float Dangling(const Document& document, uint32_t sentence,
               const Constants& constants);

}  // namespace pith
