#include "engine/text/formats/html/tables.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "engine/text/characters.h"
#include "engine/text/formats/links.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// A longer cell is part of the layout.
constexpr size_t kLongestCell = 300;
constexpr size_t kLongestHeadedCell = 2000;
constexpr size_t kWidestCell = 9;  // Columns.

}  // namespace

void Tables::Open(Tag tag, const HtmlToken& token) {
  if (tag == "table"_tag) {
    if (!open_.empty()) open_.back().row.layout = true;
    open_.push_back({.presentation = token.ValueOf("role") == "presentation"});
  }
  if (open_.empty()) return;
  Table& table = open_.back();
  const size_t blocks = page_.places.size();
  if (tag == "thead"_tag) table.in_head = table.has_headers = true;
  if (tag == "tr"_tag) {
    table.row = {.begin = page_.prose.text().size(), .first_block = blocks};
  }
  if (tag == "td"_tag || tag == "th"_tag) {
    const std::string_view span = token.ValueOf("colspan");
    table.row.cell_block = blocks;
    table.row.cell_span = 1;
    std::from_chars(span.data(), span.data() + span.size(),
                    table.row.cell_span);
    table.has_headers |= tag == "th"_tag;
  }
}

void Tables::Close(Tag tag, uint32_t element) {
  if (open_.empty()) return;
  if (tag == "td"_tag || tag == "th"_tag) CloseCell(tag);
  if (tag == "tr"_tag) CloseRow(element);
  if (tag == "thead"_tag) open_.back().in_head = false;
  if (tag == "table"_tag) open_.pop_back();
}

void Tables::CloseCell(Tag tag) {
  Table& table = open_.back();
  Row& row = table.row;
  const auto cell = std::span(page_.prose.blocks()).subspan(row.cell_block);
  // Empty cells keep the columns under their headers. Elsewhere they are space.
  if (table.has_headers) {
    row.owed_bars += std::clamp<size_t>(row.cell_span, 1, kWidestCell);
  } else if (!cell.empty() || (table.rows == 0 && row.owed_bars == 0)) {
    ++row.owed_bars;
  }
  if (cell.empty() || row.layout) return;
  ++row.filled;
  row.headers += tag == "th"_tag;
  row.longest = std::max<size_t>(row.longest, cell.back().end - cell[0].begin);
  size_t stopped = 0;
  for (const Block& block : cell) {
    row.layout |= block.kind == BlockKind::kHeading && !table.has_headers;
    stopped += HasFinalStop(page_.prose.TextOf(block));
  }
  row.paragraphs |= stopped > 1;
}

// Word processors write a list as a table, with the bullets in a column.
bool Tables::MakeListItem() {
  const Row& row = open_.back().row;
  const auto blocks = std::span(page_.prose.blocks()).subspan(row.first_block);
  const std::string_view marker = page_.prose.TextOf(blocks[0]);
  if (row.filled != 2 || marker.size() > 5 ||
      (HasWord(marker) && !marker.ends_with('.') && !marker.ends_with(')'))) {
    return false;
  }
  blocks[0].kind = BlockKind::kOther;
  if (blocks[1].IsProse()) blocks[1].kind = BlockKind::kListItem;
  return true;
}

void Tables::CloseRow(uint32_t element) {
  Table& table = open_.back();
  Row& row = table.row;
  row.owed_bars = 0;
  if (row.filled == 0 || row.layout || table.presentation) return;
  const bool first = table.rows++ == 0;
  const bool data = table.has_headers
                        ? row.longest <= kLongestHeadedCell
                        : !MakeListItem() && row.filled > 1 &&
                              !row.paragraphs && row.longest <= kLongestCell;
  if (!data) return;

  std::vector<Block>& blocks = page_.prose.blocks();
  const bool header = table.in_head ||
                      (row.headers == row.filled && (first || row.headers > 1));
  Block whole = {
      static_cast<uint32_t>(SkipWhile(page_.prose.text(), row.begin, IsSpace)),
      blocks.back().end,
      header ? BlockKind::kTableHeader : BlockKind::kTableRow};
  Placement place = {element, 0, "tr"_tag, page_.places.back().quotes, false};
  for (const Placement& part :
       std::span(page_.places).subspan(row.first_block)) {
    place.link_bytes += part.link_bytes;
  }
  if (!table.has_headers &&
      IsLinks(page_.prose.TextOf(whole), place.link_bytes)) {
    whole.kind = BlockKind::kOther;
  }
  blocks.resize(row.first_block);
  blocks.push_back(whole);
  page_.places.resize(row.first_block);
  page_.places.push_back(place);
}

// They belong to no block, unless the row's cells are joined. Each stands for
// the end of the cell's tag.
void Tables::WriteBars(size_t offset) {
  for (size_t& owed = open_.back().row.owed_bars; owed > 0; --owed) {
    page_.prose.Append("| ", offset - 1, offset);
  }
  page_.prose.EndBlock(BlockKind::kOther);
  page_.prose.blocks().pop_back();
}

}  // namespace pith
