// Builds prose from a web page's elements and text, and finds its article.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/text/formats/html/article.h"
#include "engine/text/formats/prose.h"

namespace pith {

class Page {
 public:
  explicit Page(std::string_view source) : prose_(source) {}

  // Take an element's ElementRole bits, and what Prose::Append does.
  void Open(uint16_t roles);
  void Close();
  void AddText(std::string_view text, size_t begin, size_t end);

  size_t depth() const { return open_.size() - 1; }
  bool hidden() const;

  Prose Finish() &&;

 private:
  struct Element {
    uint16_t roles;
    uint16_t context;   // Its roles, and those that it inherits.
    uint16_t contains;  // Roles of the elements within it.
    uint32_t first_block;
  };

  void EndBlock();
  void BreakLine(std::string_view next);

  Prose prose_;
  std::vector<Element> open_ = {{}};

  std::vector<Region> regions_;
  std::vector<uint32_t> loose_blocks_;  // Short, and in no paragraph or item.
  bool has_paragraphs_ = false;
  bool after_header_cell_ = false;  // In the table last opened.

  // Of the block being built.
  size_t link_bytes_ = 0;
  size_t code_bytes_ = 0;
  size_t line_begin_ = 0;
  int line_breaks_ = 0;  // Since the last text.
};

}  // namespace pith
