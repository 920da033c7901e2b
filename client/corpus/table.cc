#include <algorithm>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "client/corpus/columns.h"
#include "client/corpus/header.h"
#include "client/corpus/readers.h"

namespace pith::client {
namespace {

void CheckHeader(const Header& header, const CaseOptions& options) {
  for (const auto& [field, columns] : header.columns) {
    if (columns.size() == 1 || MayRepeat(field)) continue;
    throw Failure("several columns are named {:?}; rename all but one",
                  header.names[columns[0]]);
  }
  for (const auto& [field, rival] : header.rivals) {
    throw AmbiguousColumns(field, header.names[header.columns.at(field)[0]],
                           header.names[rival]);
  }
  const auto expect = [&](std::string_view field, const std::string& name) {
    if (name.empty() || header.columns.contains(field)) return;
    throw Failure("there is no column {:?}; choose from {:.300}", name,
                  fmt::to_string(fmt::join(header.names, ", ")));
  };
  expect("references", options.summary_column);
  expect("title", options.title_column);
  expect("id", options.id_column);
  expect("query", options.query_column);
  expect("answers", options.answer_column);
  expect("evidence", options.evidence_column);
}

// Cases must not lose their summaries, questions or ids halfway through a file.
void CheckLaterHeader(const Header& later, const Header& earlier) {
  for (const std::string_view field :
       {"text", "references", "id", "query", "answers", "evidence"}) {
    const auto had = earlier.columns.find(field);
    if (had == earlier.columns.end() || later.columns.contains(field)) continue;
    throw Failure(
        "this looks like another header, but has no column {:?} as that of "
        "line {} does; rename its columns, or import each table from a file of "
        "its own",
        earlier.names[had->second.front()], earlier.line);
  }
}

// As "INC-1001", "INC 1001" or "positive".
bool IsCodeOrLabel(std::string_view cell) {
  if (!std::ranges::all_of(cell, absl::ascii_isprint)) return false;
  const auto spaces = std::ranges::count(cell, ' ');
  const bool digit = std::ranges::any_of(cell, absl::ascii_isdigit);
  if (spaces == 0) return digit || cell.find_last_of(".!?") != cell.size() - 1;
  return spaces == 1 && digit &&
         std::ranges::none_of(cell, absl::ascii_islower);
}

// "Reference" often heads ticket numbers, and "target" the labels of classes.
void CheckFirstSummary(const std::string& cell, const Header& header,
                       const CaseOptions& options) {
  if (!options.summary_column.empty()) return;
  const std::string& name = header.names[header.columns.at("references")[0]];
  const bool vague =
      FoldedName(name) == "reference" || FoldedName(name) == "target";
  if (!vague || !IsCodeOrLabel(cell)) return;
  throw Failure(
      "the column {:?} holds {:?}, which looks like a code or a label and not "
      "a summary; "
      "name the column of the summaries with --summary-column, or rename this "
      "one",
      name, cell.substr(0, 120));
}

// As pandas and the like write one into a cell.
bool IsList(std::string_view cell) {
  return (cell.starts_with("['") || cell.starts_with("[\"")) &&
         (cell.ends_with("']") || cell.ends_with("\"]"));
}

// As a data set's {'text': [...], 'answer_start': [...]} is written.
bool IsNested(std::string_view cell) {
  return cell == "[]" || cell.starts_with("[{") || cell.starts_with("{'") ||
         cell.starts_with("{\"");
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
      if (IsList(cell) || (field == "answers" && IsNested(cell))) {
        throw Failure(
            "the column {:?} holds a list; save the corpus as JSON Lines",
            header.names[column]);
      }
      if (field == "extract" || field == "answers" || field == "evidence") {
        for (const auto passage : absl::StrSplit(cell, '\n')) {
          PutText(field, {passage.data(), passage.size()}, item);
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
  const std::vector<Key> keys = Columns(options);
  Header header = WithErrorPrefix(lines.name(), [&] {
    return FindHeader(lines.Head(), keys, !options.no_quotes);
  });
  WithErrorPrefix(lines.Origin(header.line),
                  [&] { CheckHeader(header, options); });
  bool first = true;
  const auto read = [&](const Line& line) -> std::optional<v1::Case> {
    const Cells cells =
        ReadRow(line.text, lines, header.dialect, header.names.size());
    if (Width(cells) == 0) return std::nullopt;
    if (auto later = LaterHeader(cells, line.number, header, keys)) {
      CheckLaterHeader(*later, header);
      CheckHeader(*later, options);
      header = *std::move(later);
      first = true;
      return std::nullopt;
    }
    v1::Case item = CaseOf(cells, header);
    if (!item.references().empty() && std::exchange(first, false)) {
      CheckFirstSummary(item.references(0), header, options);
    }
    return item;
  };
  for (Line line; lines.Next(line);) {
    if (line.number <= header.line) continue;
    const std::string origin = lines.Origin(line.number);
    if (auto item = WithErrorPrefix(origin, [&] { return read(line); })) {
      take(*std::move(item), origin);
    }
  }
}

}  // namespace pith::client
