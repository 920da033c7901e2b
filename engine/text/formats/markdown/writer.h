// Makes blocks of the text that md4c reports, by where it lies in the source.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/text/formats/prose.h"
#include "engine/text/formats/shifted.h"

namespace pith {

class MarkdownWriter {
 public:
  // The spans that are open around a text.
  struct Style {
    int links = 0;
    int code = 0;
    int hidden = 0;  // Images, and <del>.
    int raised = 0;
    int lowered = 0;
  };

  MarkdownWriter(std::string_view source, Prose& prose)
      : source_(source), prose_(prose), inline_(prose) {}

  // Ends the block at hand, and says what the next is.
  void StartBlock(BlockKind kind, uint8_t level = 0);

  // Each takes a part of the source, within one line and after the last.
  void AddText(std::string_view text, const Style& style);
  void AddEntity(std::string_view entity, const Style& style);
  void AddCode(std::string_view line);

  void AddSpace();

  // In a block of code, takes the indents and line ends that md4c makes up.
  void AddCodeSpace(std::string_view space);

 private:
  size_t OffsetOf(std::string_view part) const {
    return part.data() - source_.data();
  }
  std::string_view LineAt(size_t at) const;
  bool MoveTo(size_t at);
  void StartLine(size_t at);
  void PassCellEnds(size_t end);
  void KeepSigns(size_t next);
  void Write(std::string_view text, size_t begin, size_t end,
             const Style& style);
  void EndBlock(BlockKind next);

  std::string_view source_;
  Prose& prose_;
  InlineWriter inline_;
  size_t written_ = 0;     // The end of the last text in the source.
  size_t passed_ = 0;      // No text before it is wanted.
  std::string_view line_;  // That of the last text.

  BlockKind kind_ = BlockKind::kParagraph;
  uint8_t level_ = 0;
  size_t link_bytes_ = 0;
  size_t indent_ = 0;            // Columns before the next line of code.
  size_t next_bar_ = 0;          // In the line, of a table's row.
  size_t last_bar_ = 0;          // In the source.
  size_t owed_bars_ = 0;         // To be written if the row has more text.
  std::string_view open_signs_;  // The first of a pair that KeepSigns wrote.
};

}  // namespace pith
