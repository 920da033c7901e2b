#include "client/corpus/header.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

namespace pith::client {
namespace {

constexpr int kMostLinesAbove = 30;

std::string Folded(std::string_view name) {
  std::string folded = absl::AsciiStrToLower(std::string(name));
  std::erase_if(folded,
                [](char c) { return c == ' ' || c == '_' || c == '-'; });
  if (folded.find("\u00a0") != std::string::npos)
    absl::StrReplaceAll({{"\u00a0", ""}}, &folded);
  return folded;
}

// Summaries may stand in several columns, which a number tells apart.
std::vector<size_t> ColumnsNamed(const Key& key, const Cells& folded) {
  const std::string name = Folded(key.name);
  const std::string_view digits = key.field == "references" ? "0123456789" : "";
  std::vector<size_t> columns;
  for (size_t column = 0; column < folded.size(); ++column) {
    const std::string& cell = folded[column];
    if (cell.starts_with(name) &&
        cell.find_first_not_of(digits, name.size()) == std::string::npos) {
      columns.push_back(column);
    }
  }
  return columns;
}

void FindColumns(std::span<const Key> keys, Header& header) {
  if (std::ranges::all_of(header.names, IsBlank)) return;
  Cells folded(header.names.size());
  std::ranges::transform(header.names, folded.begin(), Folded);
  for (const Key& key : keys) {
    if (key.field == "documents" || header.columns.contains(key.field))
      continue;
    std::vector<size_t> columns = ColumnsNamed(key, folded);
    if (!columns.empty()) header.columns[key.field] = std::move(columns);
  }
}

[[noreturn]] void NoHeader(std::string_view head, std::span<const Key> keys) {
  head.remove_prefix(std::min(head.find_first_not_of(" \t\n"), head.size()));
  const std::string_view first = head.substr(0, head.find('\n'));
  if (first.find('\0') != std::string_view::npos) {
    throw Failure(
        "binary data; save it as CSV or JSON Lines, or if it is UTF-16, add "
        "--encoding utf-16le");
  }
  throw Failure(
      "no header has a column {:?}; name the column of the texts with "
      "--text-column (the first line is {:?})",
      std::ranges::find(keys, "text", &Key::field)->name, first.substr(0, 120));
}

}  // namespace

Header FindHeader(std::string_view head, std::span<const Key> keys,
                  bool quotes) {
  Header best;
  int64_t number = 0;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(head.data(), head.size()), '\n')) {
    if (++number > kMostLinesAbove + 1) break;
    for (const char separator : {',', '\t', ';', '|'}) {
      Header header{.line = number, .dialect = {separator, quotes}};
      header.names = CellsOfLine({line.data(), line.size()}, header.dialect);
      FindColumns(keys, header);
      if (header.columns.contains("text") &&
          header.columns.size() > best.columns.size()) {
        best = std::move(header);
      }
    }
  }
  if (best.columns.empty()) NoHeader(head, keys);
  return best;
}

}  // namespace pith::client
