// What the published scorers know of English. Words are in lower case.
#pragma once

#include <string>

#include "engine/rouge/options.h"

namespace pith::rouge {

// Whether ROUGE-1.5.5's stop list has the word.
bool IsEnglishStopWord(const std::string& word);

// Replaces the word with its stem.
void StemEnglish(std::string& word, Mode mode);

}  // namespace pith::rouge
