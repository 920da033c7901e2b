// What a reader of one format makes of a text: its visible characters in
// blocks, and where each of them stands in the source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/document.h"
#include "pith/limits.h"
#include "pith/text.h"

namespace pith {

// Bytes of Prose::text(), not empty and with no white space at either end.
struct Block {
  bool IsProse() const { return kind <= BlockKind::kListItem; }

  uint32_t begin;
  uint32_t end;
  BlockKind kind;
  uint8_t level = 0;  // Of a heading: from 1 for the top, or 0 if not known.
};

class Prose {
 public:
  // Of plain text, which is its own visible text.
  Prose(std::string_view source, std::vector<Block> blocks);

  // Of markup, to be built by Append and EndBlock.
  explicit Prose(std::string_view source) : source_(source), marked_up_(true) {}

  // Adds text that stands for the source's bytes from `begin` to `end`: byte
  // for byte if they are as many, and otherwise as a whole, like an entity.
  void Append(std::string_view text, size_t begin, size_t end);

  // Adds a space that stands for nothing, as at a line break.
  void AppendSpace();

  // Makes a block of what was added since the last one, unless that is blank.
  void EndBlock(BlockKind kind, uint8_t level = 0);

  // Adds the blocks that were read from a later part of the source.
  void AppendBlocks(const Prose& part);

  // What was added since the last block.
  std::string_view pending() const { return text().substr(block_begin_); }

  std::string_view text() const { return marked_up_ ? visible_ : source_; }
  std::string_view TextOf(const Block& block) const {
    return text().substr(block.begin, block.end - block.begin);
  }
  std::vector<Block>& blocks() { return blocks_; }
  const std::vector<Block>& blocks() const { return blocks_; }

  // The offset in the source where a part of text() begins, and where it ends.
  uint32_t SourceBegin(std::string_view part) const;
  uint32_t SourceEnd(std::string_view part) const;

 private:
  struct Piece {
    uint32_t begin;  // In visible_. It ends where the next piece begins.
    uint32_t source_begin;
    uint32_t source_end;
  };

  // The bytes of the source that a byte of text() stands for.
  Piece Origin(const char* byte) const;

  std::string_view source_;
  bool marked_up_ = false;
  std::string visible_;
  std::vector<Piece> pieces_;
  std::vector<Block> blocks_;
  size_t block_begin_ = 0;
};

// Each takes valid UTF-8, and fails only past a limit.
absl::StatusOr<Prose> ReadPlain(std::string_view text,
                                const TextLimits& limits);
absl::StatusOr<Prose> ReadMarkdown(std::string_view text,
                                   const TextLimits& limits);
absl::StatusOr<Prose> ReadHtml(std::string_view text, const TextLimits& limits);

// `setting` is what TextLimits::name_of calls the limit.
absl::Status TooLarge(std::string_view what, size_t bytes, size_t limit,
                      std::string_view setting);
absl::Status TooManySentences(const TextLimits& limits);
absl::Status TooDeep(const TextLimits& limits);

// The size of the text's byte-order mark: 3 or 0.
inline size_t MarkSize(std::string_view text) {
  return text.starts_with("\uFEFF") ? 3 : 0;
}

}  // namespace pith
