// Porter's English stemmer (1980), as each published ROUGE scorer has it.
#pragma once

#include <string>

namespace pith {

enum class PorterDialect {
  kPerl,  // ROUGE-1.5.5's, which looks a word up in WordNet's exceptions first.
  kNltk,  // NLTK's, with its few exceptions. Pith's own English stemmer too.
};

// Replaces a lower-case word by its stem, which is never longer, in time linear
// in its length. Words of three bytes or fewer stay as they are.
void PorterStem(std::string& word, PorterDialect dialect);

}  // namespace pith
