// Joins the cells of a table of data into rows. The cells of a table that only
// lays out a page stay the blocks that they were read as.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/text/formats/html/page.h"
#include "engine/text/formats/html/tokenizer.h"

namespace pith {

// Each call comes between blocks.
class Tables {
 public:
  explicit Tables(Page& page) : page_(page) {}

  // Take a table or a part of one. `element` indexes Page::elements.
  void Open(Tag tag, const HtmlToken& token);
  void Close(Tag tag, uint32_t element);

  bool InTable() const { return !open_.empty(); }

  // Before a block's first text, at `offset` in the source: writes the bars
  // that part it from the row's earlier cells.
  void StartBlock(size_t offset) {
    if (!open_.empty() && open_.back().row.owed_bars > 0) WriteBars(offset);
  }

 private:
  struct Row {
    size_t begin = 0;  // In the prose's text.
    size_t first_block = 0;
    size_t cell_block = 0;  // The first of the open cell.
    size_t cell_span = 1;
    size_t owed_bars = 0;
    size_t filled = 0;        // Cells with text.
    size_t headers = 0;       // Those among them that are <th>.
    size_t longest = 0;       // Bytes of a cell.
    bool paragraphs = false;  // A cell has several.
    bool layout = false;      // It holds a table or a heading.
  };

  struct Table {
    bool presentation = false;
    bool in_head = false;
    bool has_headers = false;
    size_t rows = 0;  // With text.
    Row row;
  };

  void CloseCell(Tag tag);
  void CloseRow(uint32_t element);
  bool MakeListItem();
  void WriteBars(size_t offset);

  Page& page_;
  std::vector<Table> open_;
};

}  // namespace pith
