// Builds prose from a web page's elements and text, and finds its article.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/text/prose.h"

namespace pith {

// Whether a block with so many bytes in links is a menu's entry or a teaser,
// and not a sentence that has links.
bool IsLinks(std::string_view block, size_t link_bytes);

// The blocks of an element that may be the article, or chrome around it.
struct Region {
  uint32_t first_block;
  uint32_t end_block;
  uint16_t roles;  // Role bits, with kHeadingRole if it holds a top heading.
};

// Turns the blocks outside the article into BlockKind::kOther. Inner regions
// come before those around them.
void KeepArticle(const std::vector<Region>& regions, Prose& prose);

class Page {
 public:
  explicit Page(std::string_view source) : prose_(source) {}

  // Take an element's Role bits, and what Prose::Append does.
  void Open(uint16_t roles);
  void Close();
  void AddText(std::string_view text, size_t begin, size_t end);

  size_t depth() const { return depth_; }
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
  size_t depth_ = 0;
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
