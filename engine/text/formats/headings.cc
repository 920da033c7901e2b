#include "engine/text/formats/headings.h"

#include <algorithm>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/formats/apparatus.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kMostBytes = 240;

bool IsPunctuated(const Prose& prose) {
  size_t stopped_bytes = 0;
  size_t bytes = 0;
  for (const Block& block : prose.blocks()) {
    if (!block.IsProse()) continue;
    const std::string_view text = prose.TextOf(block);
    bytes += text.size();
    if (text.size() > kMostBytes || HasFinalStop(text) || HasInnerStop(text)) {
      stopped_bytes += text.size();
    }
  }
  return stopped_bytes * 4 >= bytes;
}

// "2. Method" heads a section unless it stands in a list.
bool IsLoneNumberedItem(const Prose& prose, size_t index) {
  const auto is_item = [&](size_t other) {
    return other < prose.blocks().size() &&
           prose.blocks()[other].kind == BlockKind::kListItem;
  };
  const size_t marker_end =
      SkipBackWhile(prose.text(), prose.blocks()[index].begin, IsSpace);
  const size_t last_end = index == 0 ? 0 : prose.blocks()[index - 1].end;
  return marker_end > last_end && prose.text()[marker_end - 1] == '.' &&
         !is_item(index - 1) && !is_item(index + 1);
}

// "Ann: Yes" is speech beside other turns, and "Pith: A Guide" is not.
bool IsAmongTurns(const Prose& prose, size_t index) {
  const auto is_turn = [&](size_t other) {
    return other < prose.blocks().size() &&
           !TurnOf(prose.TextOf(prose.blocks()[other])).label.empty();
  };
  return is_turn(index) && (is_turn(index - 1) || is_turn(index + 1));
}

bool IsHeading(const Prose& prose, size_t index) {
  const Block& block = prose.blocks()[index];
  const std::string_view text = prose.TextOf(block);
  if (!block.IsProse() || text.size() > kMostBytes) return false;
  const bool item = block.kind == BlockKind::kListItem;
  if (item && !IsLoneNumberedItem(prose, index)) return false;
  const char32_t mark = FinalMark(text);
  if (StartsWithSectionNumber(text) && mark != '.' && mark != U'。') {
    return true;
  }
  // A running header that was cut short.
  if (mark == U'…' && IsUpper(FirstLetter(text)) && NoneOf(text, IsLower)) {
    return true;
  }
  if (item && mark == '.' && text.contains(' ') && IsTitleCase(text)) {
    return true;
  }
  // A sentence that lacks its stop.
  if (index > 0 && text.size() > 60 && !IsTitleCase(text) &&
      (text.contains(", ") ||
       prose.blocks()[index + 1].kind == BlockKind::kHeading))
    return false;
  return !IsStop(mark) && !IsAnyOf(mark, U",;:：-–—") &&
         !IsLower(FirstLetter(text)) && !HasInnerStop(text) &&
         !IsAmongTurns(prose, index) &&
         CountWords(text) <= (index == 0 ? 20 : 14);
}

}  // namespace

bool HasInnerStop(std::string_view text) {
  const size_t dot = text.find(". ");
  return (dot != kNone && IsLower(CharacterBefore(text, dot).code)) ||
         text.contains("? ") || text.contains("! ");
}

bool IsTitleCase(std::string_view text) {
  bool small_letter = false;
  for (const std::string_view word : WordsOf(text)) {
    if (word.size() > 3 && IsLower(CharacterAt(word, 0).code)) return false;
    small_letter |= IsLower(CharacterBefore(word, word.size()).code);
  }
  return small_letter;
}

void FindHeadings(Prose& prose, uint8_t level) {
  if (prose.blocks().size() < 2 || !IsPunctuated(prose)) return;
  // The last block heads nothing.
  for (size_t i = 0; i + 1 < prose.blocks().size(); ++i) {
    if (!IsHeading(prose, i)) continue;
    Block& block = prose.blocks()[i];
    // The "2." of "2. Method" was taken for a list's marker.
    const uint8_t numbered = block.kind == BlockKind::kListItem
                                 ? 1
                                 : LevelOfNumbering(prose.TextOf(block));
    block.level = level > 0 ? level : numbered;
    block.kind = BlockKind::kHeading;
  }
}

void FindUnmarkedTitle(Prose& prose) {
  std::vector<Block>& blocks = prose.blocks();
  if (blocks.size() < 2 || blocks[0].kind != BlockKind::kParagraph ||
      !IsHeading(prose, 0) || !IsPunctuated(prose))
    return;
  blocks[0].kind = BlockKind::kHeading;
  blocks[0].level = 1;
}

void FindUnmarkedHeadings(Prose& prose) {
  constexpr int kMany = 6;
  constexpr uint8_t kBelowMarkedLevels = 7;
  const auto stopped = [&](const Block& block) {
    return block.IsProse() && HasFinalStop(prose.TextOf(block));
  };
  if (std::ranges::count_if(prose.blocks(), stopped) >= kMany) {
    FindHeadings(prose, kBelowMarkedLevels);
  }
}

}  // namespace pith
