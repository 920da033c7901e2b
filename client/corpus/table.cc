#include <algorithm>

#include <absl/strings/str_split.h>

#include "client/corpus/columns.h"
#include "client/corpus/header.h"
#include "client/corpus/readers.h"

namespace pith::client {
namespace {

void CheckHeader(const Header& header, const CaseOptions& options) {
  for (const auto& [field, columns] : header.columns) {
    if (columns.size() == 1 || field == "references") continue;
    throw Failure("several columns are named {:?}; rename all but one",
                  header.names[columns[0]]);
  }
  const auto expect = [&](std::string_view field, const std::string& name) {
    if (name.empty() || header.columns.contains(field)) return;
    throw Failure("there is no column {:?}; choose from {:.300}", name,
                  fmt::to_string(fmt::join(header.names, ", ")));
  };
  expect("references", options.summary_column);
  expect("title", options.title_column);
  expect("id", options.id_column);
}

// Without the empty cells at the end.
size_t Width(const Cells& cells) {
  return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), IsBlank);
}

// As pandas and the like write one into a cell.
bool IsList(std::string_view cell) {
  return (cell.starts_with("['") || cell.starts_with("[\"")) &&
         (cell.ends_with("']") || cell.ends_with("\"]"));
}

v1::Case CaseOf(const Cells& cells, const Header& header) {
  const auto miscounted = [&] {
    return Failure(
        "the header has {} cells and this row {}; put cells that hold {:?} or "
        "a line break in quotation marks",
        header.names.size(), cells.size(), header.dialect.separator);
  };
  if (Width(cells) > header.names.size()) throw miscounted();
  v1::Case item;
  for (const auto& [field, columns] : header.columns) {
    for (const size_t column : columns) {
      if (column >= cells.size()) throw miscounted();
      const std::string& cell = cells[column];
      CheckText(cell);
      if (IsList(cell)) {
        throw Failure(
            "the column {:?} holds a list; save the corpus as JSON Lines",
            header.names[column]);
      }
      if (field == "extract") {
        for (const auto passage : absl::StrSplit(cell, '\n')) {
          item.add_extract(std::string(passage));
        }
      } else if (!cell.empty()) {
        PutText(field, cell, item);
      }
    }
  }
  if (item.text().empty() && item.references().empty()) {
    throw Failure(
        "the row has neither text nor summary; fill it in or delete it");
  }
  return item;
}

}  // namespace

void ReadTable(LineReader& lines, const CaseOptions& options,
               const TakeCase& take) {
  const Header header = Blaming(lines.name(), [&] {
    return FindHeader(lines.Head(), Columns(options), !options.no_quotes);
  });
  Blaming(lines.Origin(header.line), [&] { CheckHeader(header, options); });
  for (Line line; lines.Next(line);) {
    if (line.number <= header.line) continue;
    const std::string origin = lines.Origin(line.number);
    const Cells cells = Blaming(origin, [&] {
      return ReadRow(line.text, lines, header.dialect, header.names.size());
    });
    // Files that were joined repeat the header.
    if (Width(cells) == 0 || cells == header.names) continue;
    take(Blaming(origin, [&] { return CaseOf(cells, header); }), origin);
  }
}

}  // namespace pith::client
