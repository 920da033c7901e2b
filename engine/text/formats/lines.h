// The lines of plain text, and what each is by its own looks.
#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <string_view>

#include <absl/status/status.h>

#include "pith/limits.h"

namespace pith {

// Longer lines are paragraphs.
inline constexpr size_t kLongestLayout = 240;

struct Line {
  std::string_view text;  // Trimmed, and not empty.
  size_t indent;          // Bytes before it on its line.
  bool after_blank;       // A blank line or a page break comes before it.
};

// Steps through the lines that are not blank. They end at LF, CRLF, CR or a
// form feed.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : text_(text) {}

  std::optional<Line> Next() { return Read(true); }

  // The same, but none if a blank line comes first.
  std::optional<Line> NextInParagraph() { return Read(false); }

  // From the end of the last line on.
  std::string_view rest() const { return text_.substr(at_); }

 private:
  std::optional<Line> Read(bool past_blank);

  std::string_view text_;
  size_t at_ = 0;
};

// For the readers that hold all the lines at once.
absl::Status TooManyLines(const TextLimits& limits);

// Whether its last word is one that ends no sentence, such as "the".
bool EndsHanging(std::string_view line);

// Whether it is a rule, a table's row, a subtitle's cue or code.
bool IsLayout(std::string_view line);

// "Why compost ........ 2"
bool IsContentsRow(std::string_view line);

// "2.3 Installing" or "2.3. Installing"
bool StartsWithSectionNumber(std::string_view line);

// Whether it is a row of "=" or "-", which makes the line above a heading.
bool IsUnderline(std::string_view line);

// Whether the character marks a list's item wherever it starts a line.
bool IsBullet(char32_t code);

// Whether it does so before a space.
bool IsSpacedBullet(char32_t code);

// Tells "3." in a list from a date or a number that merely starts a line.
class ListMarkers {
 public:
  // The bytes of the line's bullet or number and the space after it, or 0.
  // `rest` is the text after the line.
  size_t SizeIn(std::string_view line, std::string_view rest);

 private:
  std::bitset<1000> numbers_;  // Those seen so far.
};

}  // namespace pith
