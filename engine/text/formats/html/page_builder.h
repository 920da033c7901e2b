// Makes a Page of elements and text, as a browser would lay them out in blocks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/text/formats/html/page.h"
#include "engine/text/formats/html/tables.h"
#include "engine/text/formats/html/tokenizer.h"
#include "engine/text/formats/shifted.h"

namespace pith {

class PageBuilder {
 public:
  PageBuilder(std::string_view source, Reading reading);

  void Open(Tag tag, const HtmlToken& token);
  void Close();

  // Ends the effect of the open element at this depth, though not its nesting.
  void EndAround(size_t depth);

  // An element without content, and one whose content is never shown.
  void AddEmpty(Tag tag, const HtmlToken& token);
  void AddUnshown(Tag tag, std::string_view content);

  // Takes a part of the source, with its character references.
  void AddText(std::string_view text);
  void AddSpace();

  Page Finish() &&;

 private:
  // What an element does to all the text within it.
  enum Effect : uint16_t {
    kUnseen = 1 << 0,
    kRevealable = 1 << 1,  // Unseen, except by Reading::kHiddenToo.
    kLink = 1 << 2,
    kCode = 1 << 3,
    kKeepsLines = 1 << 4,
    kRaised = 1 << 5,
    kLowered = 1 << 6,
    kNoteLink = 1 << 7,
    kInPopup = 1 << 8,
  };

  struct Frame {
    std::string_view classes;
    std::string_view id;
    uint32_t hints = 0;
    uint32_t element = 0;  // In the page, once it has text.
    uint16_t own = 0;      // Effect
    uint16_t effects = 0;  // Its own, and those of the elements around it.
    Tag tag = "html"_tag;
    Tag block_tag = "html"_tag;
    BlockKind kind = BlockKind::kParagraph;
    uint8_t level = 0;
    uint8_t quotes = 0;
    uint8_t children = 0;
    bool breaks = false;  // No sentence runs into it or out of it.
  };

  // Pages repeat their classes, so the latest are remembered.
  struct Classes {
    std::string_view names;
    uint32_t hints;
    uint32_t style;
  };

  void ReadAttributes(const HtmlToken& token, Frame& frame) const;
  void ApplyHints(Frame& frame) const;
  void SetKind(Frame& frame) const;
  void OpenMath(Frame& frame, size_t offset);
  const Classes& Recall(std::string_view names);
  void AddElements();
  void Write(std::string_view text, size_t begin, size_t end);
  void BreakLine(size_t next);
  void BreakBlock();
  void EndBlock();
  static bool IsTabular(const Frame& frame) {
    return (IsA(frame.tag, kTablePart) || frame.tag == "table"_tag) &&
           !(frame.effects & kKeepsLines);
  }
  bool Unseen() const { return (open_.back().effects & kUnseen) != 0; }

  std::string_view source_;
  Reading reading_;
  Page page_;
  InlineWriter inline_{page_.prose};
  Tables tables_{page_};
  std::vector<Frame> open_ = {{}};
  size_t with_text_ = 1;  // So many of them have an element in the page.
  std::array<Classes, 256> recent_ = {};
  bool link_has_text_ = false;  // Other than raised text.

  // Of the block being built.
  size_t depth_ =
      0;  // Of the innermost element around it, or 0 before any text.
  uint32_t element_ = 0;
  bool by_image_ = false;
  size_t link_bytes_ = 0;
  size_t code_bytes_ = 0;
  size_t line_begin_ = 0;
  size_t written_ = 0;   // The end of the last text in the source.
  int line_breaks_ = 0;  // Since the last text.
};

}  // namespace pith
