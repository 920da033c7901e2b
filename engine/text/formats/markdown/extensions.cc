#include "engine/text/formats/markdown/extensions.h"

#include <algorithm>
#include <string>

#include "engine/text/characters.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

std::string_view WithoutQuoteMarks(std::string_view line) {
  return Trim(
      line.substr(std::min(line.find_first_not_of("> \t"), line.size())));
}

size_t CountCells(std::string_view row) {
  row = WithoutQuoteMarks(row);
  size_t cells = 1;
  for (size_t at = 0; (at = FindCellEnd(row, at)) != kNone; ++at) {
    cells += at != 0 && at + 1 != row.size();
  }
  return cells;
}

}  // namespace

size_t FindCellEnd(std::string_view row, size_t at) {
  at = row.find('|', at);
  while (at != kNone && at > 0 && row[at - 1] == '\\') {
    at = row.find('|', at + 1);
  }
  return at;
}

bool IsTableRule(std::string_view line) {
  line = WithoutQuoteMarks(line);
  return line.find_first_not_of("|-: \t") == kNone && line.contains('|') &&
         line.contains('-');
}

// GitHub wants as many cells in both, but a bar before each says as much.
bool StartsTable(std::string_view line, std::string_view next_line) {
  return IsTableRule(next_line) && (WithoutQuoteMarks(line).starts_with('|') ||
                                    CountCells(line) == CountCells(next_line));
}

bool IsAlertMarker(std::string_view line) {
  line = WithoutQuoteMarks(line);
  return line.starts_with(":::") ||
         (line.starts_with("[!") &&
          line.substr(SkipWhile(line, 2, IsLetter)) == "]");
}

size_t FootnoteMarkSize(std::string_view text) {
  constexpr size_t kLongest = 64;
  if (!text.starts_with("[^")) return 0;
  const size_t end = text.substr(0, kLongest).find_first_of("[] \t\r\n", 2);
  return end != kNone && end > 2 && text[end] == ']' ? end + 1 : 0;
}

size_t FormulaSize(std::string_view text) {
  constexpr size_t kLongest = 2000;
  text = text.substr(0, kLongest);
  std::string closer = "$$";
  if (text.starts_with("\\begin{")) {
    const size_t name = text.find('{');
    closer =
        "\\end" + std::string(text.substr(name, text.find('}') + 1 - name));
  } else if (!text.starts_with("$$")) {
    return 0;
  }
  const size_t close = text.find(closer, 2);
  if (close == kNone) return 0;
  const size_t end = close + closer.size();
  const size_t next = text.find_first_not_of(" \t", end);
  return next == kNone || IsAnyOf(text[next], U"\r\n") ? end : 0;
}

size_t StruckSize(std::string_view text) {
  constexpr size_t kLongest = 500;
  const char32_t first = CharacterAt(text, 2).code;
  if (!text.starts_with("~~") || IsSpace(first) || first == '~') return 0;
  const size_t end = text.substr(0, kLongest).find("~~", 2);
  if (end == kNone || IsSpace(CharacterBefore(text, end).code)) return 0;
  const std::string_view struck = text.substr(0, end);
  const bool in_paragraph =
      !struck.contains("\n\n") && !struck.contains("\n\r\n");
  return in_paragraph ? end + 2 : 0;
}

}  // namespace pith
