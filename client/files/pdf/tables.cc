// Finds a page's tables by their numbers, which stand in rows and columns.

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "client/files/pdf/page.h"
#include "engine/text/characters.h"

namespace pith::client::pdf {
namespace {

using Row = std::vector<Line*>;  // From left to right.

// "41.5", "$1,200", "76% (31/41)", "12 ms"
bool IsNumber(const Line* cell) {
  const auto& text = cell->text;
  const auto digits = std::ranges::count_if(text, IsAsciiDigit);
  const auto letters = std::ranges::count_if(text, [](uint8_t byte) {
    return byte < 0x80 ? IsLetter(byte) : byte >= 0xC0;
  });
  const bool is_phrase =
      letters >= 2 && !cell->has_gap && std::ranges::count(text, ' ') >= 4;
  return digits > 0 && letters <= digits && !is_phrase;
}

bool IsRunningText(const Block& block) {
  return std::ranges::any_of(block.lines, [](const Line& line) {
    return line.rotated ||
           (line.box.width() > 17 * line.size && !IsNumber(&line));
  });
}

Box BoxOf(const Row& row) {
  Box box = row[0]->box;
  for (const Line* cell : row) box = box.With(cell->box);
  return box;
}

// The lines that may be cells, by their height on the page.
std::vector<Row> RowsOf(Page& page) {
  Row cells;
  for (Block& block : page.blocks) {
    if (IsRunningText(block)) continue;
    for (Line& line : block.lines) cells.push_back(&line);
  }
  std::ranges::stable_sort(cells, {}, [](Line* cell) { return cell->box.top; });
  std::vector<Row> rows;
  for (Line* cell : cells) {
    if (rows.empty() || !AreLevel(rows.back()[0]->box, cell->box))
      rows.emplace_back();
    rows.back().push_back(cell);
  }
  for (Row& row : rows)
    std::ranges::stable_sort(row, {},
                             [](Line* cell) { return cell->box.left; });
  return rows;
}

bool HasNumbers(const Row& row) {
  return std::ranges::count_if(row, IsNumber) >= 2;
}

bool StandsUnder(const Row& upper, const Row& lower) {
  const Box above = BoxOf(upper);
  const Box below = BoxOf(lower);
  return below.top - above.bottom < 1.5F * lower[0]->size &&
         below.left < above.right && above.left < below.right;
}

// Takes the cells' text, which leaves them empty.
Block TakeTable(std::span<const Row> rows) {
  Block table{.box = BoxOf(rows[0]), .table = true};
  for (const Row& row : rows) {
    Line& line = table.lines.emplace_back(*row[0]);
    line.box = BoxOf(row);
    line.text.clear();
    for (Line* cell : row) line.text += std::exchange(cell->text, "") + '\t';
    line.text.pop_back();
    table.box = table.box.With(line.box);
  }
  return table;
}

}  // namespace

void FindTables(Page& page) {
  constexpr size_t kFewestRows = 3;
  const std::vector<Row> rows = RowsOf(page);
  std::vector<Block> tables;
  for (size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    // A header may come first, and one row of words between two of numbers.
    size_t numbered = HasNumbers(rows[begin]);
    end = begin + 1;
    if (rows[begin].size() < 2) continue;
    for (size_t i = end; i < rows.size() && i <= end + (numbered > 0) &&
                         StandsUnder(rows[i - 1], rows[i]);
         ++i) {
      if (!HasNumbers(rows[i])) continue;
      ++numbered;
      end = i + 1;
    }
    if (numbered >= 2 && end - begin >= kFewestRows)
      tables.push_back(TakeTable(std::span(rows).subspan(begin, end - begin)));
  }
  if (tables.empty()) return;
  for (Block& block : page.blocks) {
    std::erase_if(block.lines,
                  [](const Line& line) { return line.text.empty(); });
    if (block.lines.empty()) continue;
    block.box = block.lines[0].box;
    for (const Line& line : block.lines) block.box = block.box.With(line.box);
    tables.push_back(std::move(block));
  }
  page.blocks = std::move(tables);
}

}  // namespace pith::client::pdf
