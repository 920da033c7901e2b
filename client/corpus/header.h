#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "client/corpus/rows.h"
#include "client/json/parser.h"

namespace pith::client {

// The row that names a table's columns.
struct Header {
  int64_t line = 0;
  Dialect dialect;
  Cells names;
  // The columns of each field of a Case. There are several where names repeat,
  // or are numbered as "summary 1" and "summary 2" are.
  std::map<std::string_view, std::vector<size_t>> columns;
};

// Of the first lines of `head` and the usual separators, the pair that names
// the most fields, a text among them. Fails if there is none.
Header FindHeader(std::string_view head, std::span<const Key> keys,
                  bool quotes);

}  // namespace pith::client
