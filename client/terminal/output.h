// Results, to standard output, and messages, to standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pith::client {

// Writes exactly these bytes. Both fail if they cannot; Flush runs at exit.
void Print(std::string_view bytes);
void Flush();

// Writes users' text: as it is to a file or pipe, Printable to a terminal.
void PrintText(std::string_view text);

// Writes rows in aligned columns, each cell Printable and on one line. Columns
// of numbers, below the first row, are aligned to the right.
using Table = std::vector<std::vector<std::string>>;
void PrintTable(const Table& rows);

// Writes "pith: MESSAGE" as one line to standard error.
void Note(std::string_view message);

// `text` with U+FFFD for whatever a terminal would obey and not show: control
// characters but for tabs and line ends, direction overrides, invalid bytes.
std::string Printable(std::string_view text);

// Whether standard output is a terminal, and one whose user allows colour.
bool ToTerminal();
bool UseColour();

}  // namespace pith::client
