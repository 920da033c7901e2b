// A news agency's dateline, which stands before a sentence without being part
// of it, and the names that make one.
#pragma once

#include <cstddef>
#include <string_view>

namespace pith {

// Whether it is a few words with capitals, perhaps around a "de" or an "of".
bool IsName(std::string_view text, size_t most_words);

// Whether its first word only looks like a name or a place, as "Note" does.
bool IsLabel(std::string_view name);

// The bytes of "LONDON (Reuters) - " or the like at the start, or 0.
size_t DatelineSize(std::string_view text);

}  // namespace pith
