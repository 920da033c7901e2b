// From the glyphs on a page to the letters that they stand for.
#pragma once

#include <string>
#include <string_view>

namespace pith::client::pdf {

// Whether most letters are of a script that runs from right to left.
bool RunsRightToLeft(std::string_view text);

// Takes a line from left to right, and gives it in the order of reading, with
// ligatures undone and without direction marks or control characters.
std::string Letters(std::string_view glyphs);

// "⁶" for "6", so that 10⁶ never reads as 106. What has no such form is marked
// with "^" or "_" if it follows a digit.
std::string Raised(std::string_view word, bool after_digit);
std::string Lowered(std::string_view word, bool after_digit);

}  // namespace pith::client::pdf
