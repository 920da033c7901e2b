// The start of a text that counts under ROUGE-1.5.5's limits.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/rouge/options.h"

namespace pith::rouge {

// Perl's -l. A word is what white space separates, and a line that starts with
// white space starts with an empty word. Mode::kUnicode also finds the words of
// scripts without spaces.
std::string_view FirstWords(std::string_view text, size_t limit, Mode mode);

// Perl's -b. Line feeds do not count, and the cut may fall inside a character.
std::string_view FirstBytes(std::string_view text, size_t limit);

// Perl's -b for the summary-level metrics, where it fails to add the lines up:
// the text ends within the first line that reaches the limit by itself.
std::string_view FirstBytesByLine(std::string_view text, size_t limit);

}  // namespace pith::rouge
