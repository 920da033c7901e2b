// The text of a PDF file as it stands on the page.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace pith::client::pdf {

// In points, from the top left corner of the page.
struct Box {
  float width() const { return right - left; }
  float height() const { return bottom - top; }

  Box With(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top),
            std::max(right, other.right), std::max(bottom, other.bottom)};
  }

  float left;
  float top;
  float right;
  float bottom;
};

inline bool AreLevel(const Box& one, const Box& other) {
  return std::min(one.bottom, other.bottom) - std::max(one.top, other.top) >
         std::min(one.height(), other.height()) / 2;
}

struct Line {
  std::string text;  // In reading order, and not empty.
  Box box;
  float size;        // The height of most of its letters.
  float first_word;  // The width of that.
  int page;          // From 1.
  bool right_to_left;
  bool rotated;
  bool has_gap;  // Wider than a space can be, as between a table's cells.
};

// Lines that stand together, from the top down.
struct Block {
  Box box;
  std::vector<Line> lines;
  bool table = false;  // Each line is a row, with tabs between its cells.
};

struct Page {
  float height;
  std::vector<Block> blocks;
};

// Reads what `pdftotext -tsv` writes, and passes over rows that are malformed.
std::vector<Page> ParsePages(std::string_view tsv);

// Makes one block of the cells of each table of numbers.
void FindTables(Page& page);

// Puts columns one after the other, between whatever spans them.
void SortIntoReadingOrder(Page& page);

}  // namespace pith::client::pdf
