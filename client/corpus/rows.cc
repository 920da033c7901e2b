#include "client/corpus/rows.h"

#include <csv.h>

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace pith::client {
namespace {

std::string Trimmed(absl::string_view cell) {
  return std::string(absl::StripAsciiWhitespace(cell));
}

Cells SplitPlainly(std::string_view line, char separator) {
  Cells cells;
  for (const absl::string_view cell :
       absl::StrSplit(absl::string_view(line.data(), line.size()), separator)) {
    cells.push_back(Trimmed(cell));
  }
  return cells;
}

// Parses one row. Leniency would let a stray mark swallow the rows after it.
class StrictParser {
 public:
  enum State { kWhole, kOpen, kMalformed };

  explicit StrictParser(char separator) {
    csv_init(&parser_, CSV_STRICT);
    csv_set_delim(&parser_, separator);
    csv_set_space_func(&parser_,
                       [](unsigned char c) -> int { return c == ' '; });
  }
  StrictParser(const StrictParser&) = delete;
  StrictParser& operator=(const StrictParser&) = delete;
  ~StrictParser() { csv_free(&parser_); }

  State Feed(std::string_view line) {
    bytes_ += line.size() + 1;
    csv_set_blk_size(&parser_,
                     bytes_);  // So that the buffer grows by doubling.
    if (!Parse(line) || !Parse("\n")) return kMalformed;
    return whole_ ? kWhole : kOpen;
  }

  size_t bytes() const { return bytes_; }
  Cells Take() { return std::move(cells_); }

 private:
  bool Parse(std::string_view text) {
    const auto end_cell = [](void* cell, size_t size, void* self) {
      static_cast<StrictParser*>(self)->cells_.push_back(
          Trimmed({static_cast<char*>(cell), size}));
    };
    const auto end_row = [](int /*terminator*/, void* self) {
      static_cast<StrictParser*>(self)->whole_ = true;
    };
    return csv_parse(&parser_, text.data(), text.size(), end_cell, end_row,
                     this) == text.size();
  }

  csv_parser parser_{};
  Cells cells_;
  size_t bytes_ = 0;
  bool whole_ = false;
};

bool HasQuotedCell(const Cells& plain) {
  return std::ranges::any_of(
      plain, [](const std::string& cell) { return cell.starts_with('"'); });
}

}  // namespace

size_t Width(const Cells& cells) {
  return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), IsBlank);
}

Cells CellsOfLine(std::string_view line, Dialect dialect) {
  if (!dialect.quotes) return SplitPlainly(line, dialect.separator);
  StrictParser parser(dialect.separator);
  return parser.Feed(line) == StrictParser::kWhole ? parser.Take() : Cells();
}

Cells ReadRow(std::string_view first, LineReader& lines, Dialect dialect,
              size_t columns) {
  Cells plain = SplitPlainly(first, dialect.separator);
  if (!dialect.quotes || !HasQuotedCell(plain)) return plain;
  StrictParser parser(dialect.separator);
  StrictParser::State state = parser.Feed(first);
  // Programs that write tabs often quote nothing, and a text may open with
  // speech.
  if (state == StrictParser::kMalformed && dialect.separator == '\t' &&
      plain.size() == columns) {
    return plain;
  }
  for (Line line; state == StrictParser::kOpen && lines.Next(line);) {
    state = parser.Feed(line.text);
    CheckSize("the row", parser.bytes());
  }
  if (state == StrictParser::kWhole) return parser.Take();
  throw Failure(
      "{}; double each \" inside a quoted cell, or if the file quotes no cell, "
      "add --no-quotes",
      state == StrictParser::kOpen ? "a quoted cell never ends"
                                   : "a quotation mark is out of place");
}

}  // namespace pith::client
