// Where a sentence ends that has no stop.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/words/language.h"

namespace pith {

// In mail and on the web, a sentence may end at an emoticon, an address or a
// message's time, each of which holds a colon. Returns 0 if none ends there.
size_t EndAroundColon(std::string_view text, size_t colon,
                      const Language& language);

// Thai has no stop, and parts both clauses and sentences by a space.
size_t FirstThaiSentenceSize(std::string_view text);

// Whether a sentence is too long to be one, as in speech that was transcribed
// without punctuation.
bool IsRunOn(std::string_view sentence);

// The size of a run-on's first piece: about as long as a sentence, and ending
// at the likeliest pause.
size_t FirstPieceSize(std::string_view run_on, const Language& language);

}  // namespace pith
