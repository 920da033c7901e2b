// Builds prose from the turns of a conversation.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/text/formats/lines.h"
#include "engine/text/formats/prose.h"

namespace pith {

class TurnWriter {
 public:
  explicit TurnWriter(std::string_view source) : prose_(source) {}

  // What stands before the first turn: a title, a date, perhaps some sentences.
  void AddPreamble(std::span<const Line> lines);

  // Starts a paragraph, and with it a sentence.
  void Start(std::string_view speaker, std::optional<double> time);
  void StartParagraph() { prose_.EndBlock(BlockKind::kParagraph); }

  // Makes code of what was added since the paragraph started.
  void EndCode() { prose_.EndBlock(BlockKind::kCode); }

  // Goes on after a space, perhaps within a sentence and at a later time.
  void GoOn(std::optional<double> time = std::nullopt);

  // Adds a part of the source, or text that stands for one.
  void Add(std::string_view part) { AddFor(part, part); }
  void AddFor(std::string_view text, std::string_view part);

  // Adds the character that "&amp;" or the like at the start of `rest` stands
  // for, or else just the "&". Returns the bytes taken.
  size_t AddEntity(std::string_view rest);

  std::string_view speaker() const;

  // Whether the paragraph has words and no final stop.
  bool in_sentence() const;

  Prose Finish() &&;

 private:
  Prose prose_;
};

}  // namespace pith
