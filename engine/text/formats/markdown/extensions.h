// What GitHub adds to Markdown and md4c does not read, or not as GitHub does.
#pragma once

#include <cstddef>
#include <string_view>

namespace pith {

// Whether the line is the header of a table, as the next line shows. md4c
// misses a table that follows a line of text, or whose rule is "|-|-|".
bool StartsTable(std::string_view line, std::string_view next_line);

// Whether it is a rule such as "---|:-:", which may be within a quotation.
bool IsTableRule(std::string_view line);

// Where the next "|" that is not escaped lies in the row, or npos.
size_t FindCellEnd(std::string_view row, size_t at);

// Whether the line only opens or closes a box: "[!NOTE]" or ":::tip".
bool IsAlertMarker(std::string_view line);

// The size of the "[^label]" at the start of the text, or 0.
size_t FootnoteMarkSize(std::string_view text);

// The size of the "~~struck out~~" at the start of the text, or 0. md4c would
// also take the single tildes of "5~10 or 20~30".
size_t StruckSize(std::string_view text);

// The bytes of the formula in TeX that fills the first lines, as between "$$"
// and "$$", or 0.
size_t FormulaSize(std::string_view text);

}  // namespace pith
