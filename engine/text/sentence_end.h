// Where a sentence ends, by rules on punctuation and the words around it.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/language.h"

namespace pith {

// The size of the first sentence of a trimmed paragraph, or of what is left of
// one. Both the sentence and any rest hold a word, if the paragraph does.
size_t FirstSentenceSize(std::string_view text, const Language& language);

// Whether a sentence is too long to be one, as in speech that was transcribed
// without punctuation.
bool IsRunOn(std::string_view sentence);

// The size of a run-on's first piece: about as long as a sentence, and ending
// at the likeliest pause.
size_t FirstPieceSize(std::string_view run_on, const Language& language);

}  // namespace pith
