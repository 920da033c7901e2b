// The row that names a table's columns: finding it, and knowing another.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/corpus/rows.h"
#include "client/json/parser.h"

namespace pith::client {

struct Header {
  int64_t line = 0;
  Dialect dialect;
  Cells names;
  // The columns of each field of a Case. There are several where names repeat,
  // or are numbered as "summary 1" and "summary 2" are.
  std::map<std::string_view, std::vector<size_t>> columns;
  // For a field, a column of another name that could hold it just as well.
  std::map<std::string_view, size_t> rivals;
};

// The first header in `head`, with the separator that it uses. Lines such as a
// title may stand above it. Fails if no line names a column of texts, or if it
// is unclear which line is the header.
Header FindHeader(std::string_view head, std::span<const Key> keys,
                  bool quotes);

// The header that a row under `current` is, as where files were joined; or
// nothing, if the row is a case.
std::optional<Header> LaterHeader(const Cells& row, int64_t line,
                                  const Header& current,
                                  std::span<const Key> keys);

// Whether the field of a Case may have several columns.
bool MayRepeat(std::string_view field);

// In lower case, and without spaces, hyphens and underscores.
std::string FoldedName(std::string_view name);

}  // namespace pith::client
