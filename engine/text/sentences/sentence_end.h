// Where a sentence ends, by rules on punctuation and the words around it.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/words/language.h"

namespace pith {

// The size of the first sentence of a trimmed paragraph, or of what is left of
// one. Both the sentence and any rest hold a word, if the paragraph does.
size_t FirstSentenceSize(std::string_view text, const Language& language);

// Whether the word at `at` has a capital that only a sentence's start explains.
bool IsOpenerAt(std::string_view text, size_t at, const Language& language);

}  // namespace pith
