#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/files/text.h"

namespace pith::client {

using Cells = std::vector<std::string>;  // Without white space around them.

struct Dialect {
  char separator;
  bool quotes;  // Whether a cell may stand in quotation marks, as in RFC 4180.
};

// How many cells there are, without the empty ones at the end.
size_t Width(const Cells& cells);

// The cells of a row that is `line` alone; none if it leaves a quotation open.
Cells CellsOfLine(std::string_view line, Dialect dialect);

// The cells of the row that starts with `first`, and may go on in `lines`.
// `columns` is how many to expect.
Cells ReadRow(std::string_view first, LineReader& lines, Dialect dialect,
              size_t columns);

}  // namespace pith::client
