// What a reader of one format makes of a text: its visible characters in
// blocks, and where each of them stands in the source.
#pragma once

#include <cstdint>
#include <optional>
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
  bool IsProse() const { return pith::IsProse(kind); }

  uint32_t begin;
  uint32_t end;
  BlockKind kind;
  uint8_t level = 0;  // Of a heading: from 1 for the top, or 0 if not known.
};

// Who speaks and when, from a byte of Prose::text() to the next cue. A block
// has one speaker, but may have several cues.
struct Cue {
  uint32_t begin = 0;
  std::string speaker;         // White space folded. Empty if not known.
  std::optional<double> time;  // Seconds into the recording.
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

  // Adds a part of the text of `other`, which has the same source.
  void AppendPart(const Prose& other, std::string_view part);

  // Adds text that stands for such a part.
  void AppendFor(std::string_view text, const Prose& other,
                 std::string_view part);

  // Adds a space that stands for nothing, as at a line break.
  void AppendSpace();

  // Adds white space that stands for nothing. Text must have been added before.
  void AppendGap(std::string_view space);

  // Makes a block of what was added since the last one, unless that is blank.
  void EndBlock(BlockKind kind, uint8_t level = 0);

  // Adds the blocks that were read from a later part of the source.
  void AppendBlocks(const Prose& part);

  // The same for blocks and cues that were read from a part of
  // `decoded.text()`, as those of a mail's body are. `decoded` has the same
  // source as this.
  void AppendBlocks(const Prose& part, const Prose& decoded);

  // Lets the source's form feeds end pages.
  void NumberPages();

  // What was added since the last block.
  std::string_view pending() const { return text().substr(block_begin_); }

  std::string_view source() const { return source_; }
  std::string_view text() const { return marked_up_ ? visible_ : source_; }
  std::string_view TextOf(const Block& block) const {
    return text().substr(block.begin, block.end - block.begin);
  }
  std::vector<Block>& blocks() { return blocks_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::vector<Cue>& cues() { return cues_; }  // In order.
  const std::vector<Cue>& cues() const { return cues_; }

  // The cue in which a part of text() begins, or an empty one.
  const Cue& CueOf(std::string_view part) const;

  // The page of a byte of the source, from 1; or 0 if it has no pages.
  uint32_t PageAt(uint32_t offset) const;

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

  // Calls `visit` with the text and the origin of each piece of a part of
  // text().
  template <typename Visit>
  void ForEachPiece(std::string_view part, Visit visit) const;

  std::string_view source_;
  bool marked_up_ = false;
  std::string visible_;
  std::vector<Piece> pieces_;
  std::vector<Block> blocks_;
  std::vector<Cue> cues_;
  std::vector<uint32_t> form_feeds_;  // In the source.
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
