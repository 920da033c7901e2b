#include "client/corpus/header.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

namespace pith::client {
namespace {

constexpr int kMostLinesAbove = 30;

constexpr size_t kLongestName = 60;  // Bytes.

// Whether a cell reads as a text, and not as the name of a column.
bool IsProse(std::string_view cell) {
  return cell.size() > kLongestName ||
         std::ranges::any_of(std::array{".", "!", "?", "。"},
                             [&](auto stop) { return cell.ends_with(stop); });
}

// Summaries and answers may stand in several columns, which a number tells
// apart.
std::vector<size_t> ColumnsNamed(const Key& key, const Cells& folded) {
  const std::string name = FoldedName(key.name);
  const std::string_view digits = MayRepeat(key.field) ? "0123456789" : "";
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

// Beside a column such as "abstract", one of references may be a bibliography.
bool IsGuess(const Key& key) { return key.guessed || key.name == "references"; }

Header HeaderOf(Cells names, int64_t line, Dialect dialect,
                std::span<const Key> keys) {
  Header header{.line = line, .dialect = dialect, .names = std::move(names)};
  Cells folded(header.names.size());
  std::ranges::transform(header.names, folded.begin(), FoldedName);
  const Key* chosen = nullptr;  // The last that named a field.
  for (const Key& key : keys) {
    std::vector<size_t> columns = ColumnsNamed(key, folded);
    if (key.field == "documents" || columns.empty() ||
        header.columns.contains(key.unless)) {
      continue;
    }
    if (chosen == nullptr || chosen->field != key.field) {
      header.columns[key.field] = std::move(columns);
      chosen = &key;
    } else if (IsGuess(*chosen) && IsGuess(key)) {
      header.rivals.emplace(key.field, columns.front());
    }
  }
  return header;
}

size_t TextColumn(const Header& header) {
  return header.columns.at("text").front();
}

bool IsRowOf(const Header& header, const Cells& cells) {
  return cells.size() == header.names.size() &&
         IsProse(cells[TextColumn(header)]);
}

// The line as a header with a column of texts, by the separator under which it
// names the most fields.
std::optional<Header> ReadHeader(std::string_view line, int64_t number,
                                 std::span<const Key> keys, bool quotes) {
  std::optional<Header> best;
  for (const char separator : {',', '\t', ';', '|'}) {
    const Dialect dialect{separator, quotes};
    Header header = HeaderOf(CellsOfLine(line, dialect), number, dialect, keys);
    if (header.columns.contains("text") &&
        (!best || header.columns.size() > best->columns.size())) {
      best = std::move(header);
    }
  }
  return best;
}

// Whether `upper` heads a table of its own, although `lower` names more fields.
// If not, it is a title such as "Report". `between` are the lines between them.
bool HeadsATable(const Header& upper, std::span<const std::string> between,
                 const Header& lower) {
  const auto first = std::ranges::find_if_not(between, IsBlank);
  if (first == between.end()) return false;
  const Cells row = CellsOfLine(*first, upper.dialect);
  const size_t column = TextColumn(upper);
  // It has no cells if a quoted one goes on in the next line.
  const bool prose =
      row.empty() || (column < row.size() && IsProse(row[column]));
  const bool several = upper.columns.size() > 1;
  if (prose && several) return true;
  const bool like_a_header =
      several || FoldedName(upper.names[column]) == "text";
  if (!prose && !(like_a_header && Width(row) == Width(upper.names))) {
    return false;
  }
  throw Failure(
      "lines {} and {} could each be the header; delete the lines above the "
      "header, or import each table from a file of its own",
      upper.line, lower.line);
}

[[noreturn]] void NoHeader(std::string_view head, std::span<const Key> keys) {
  head.remove_prefix(std::min(head.find_first_not_of(" \t\n"), head.size()));
  const std::string_view first = head.substr(0, head.find('\n'));
  if (first.contains('\0')) {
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
  std::vector<std::string> lines =
      absl::StrSplit(absl::string_view(head.data(), head.size()),
                     absl::MaxSplits('\n', kMostLinesAbove + 1));
  lines.resize(kMostLinesAbove + 1);
  std::optional<Header> best;
  for (int64_t number = 1; number <= std::ssize(lines); ++number) {
    auto header = ReadHeader(lines[number - 1], number, keys, quotes);
    if (!header) continue;
    if (best) {
      if (header->columns.size() <= best->columns.size()) continue;
      if (IsRowOf(*best, header->names)) break;
      const auto between =
          std::span(lines).subspan(best->line, number - best->line - 1);
      if (HeadsATable(*best, between, *header)) break;
    }
    best = std::move(header);
  }
  if (!best) NoHeader(head, keys);
  return *std::move(best);
}

std::optional<Header> LaterHeader(const Cells& row, int64_t line,
                                  const Header& current,
                                  std::span<const Key> keys) {
  const size_t column = TextColumn(current);
  const std::string_view text =
      column < row.size() ? std::string_view(row[column]) : "";
  if (IsProse(text) && text != current.names[column]) return std::nullopt;
  Cells known(current.names.size());
  std::ranges::transform(current.names, known.begin(), FoldedName);
  const bool same_text = FoldedName(text) == known[column];
  for (const Key& key : keys) known.push_back(FoldedName(key.name));
  std::erase(known, "");
  std::ranges::sort(known);
  Cells names;  // Those in the row, each once.
  for (const std::string& cell : row) {
    if (std::string name = FoldedName(cell);
        std::ranges::binary_search(known, name)) {
      std::erase(names, name);
      names.push_back(std::move(name));
    }
    if (names.size() > 1) break;
  }
  if (!same_text && names.size() < 2) return std::nullopt;
  return HeaderOf(row, line, current.dialect, keys);
}

bool MayRepeat(std::string_view field) {
  return field == "references" || field == "answers" || field == "evidence";
}

std::string FoldedName(std::string_view name) {
  std::string folded = absl::AsciiStrToLower(std::string(name));
  std::erase_if(folded,
                [](char c) { return c == ' ' || c == '_' || c == '-'; });
  if (folded.contains("\u00a0")) {
    absl::StrReplaceAll({{"\u00a0", ""}}, &folded);
  }
  return folded;
}

}  // namespace pith::client
