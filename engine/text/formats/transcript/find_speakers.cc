#include "engine/text/formats/transcript/find_speakers.h"

#include <algorithm>
#include <optional>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/prefixes.h"

namespace pith {
namespace {

// Looks at the first paragraphs alone.
bool IsTranscript(const Prose& prose) {
  constexpr size_t kEnough = 100;
  size_t paragraphs = 0;
  size_t turns = 0;
  size_t named_turns = 0;
  Cast labels;
  Cast names;
  for (const Block& block : prose.blocks()) {
    if (block.kind != BlockKind::kParagraph) continue;
    const Turn turn = TurnOf(prose.TextOf(block));
    if (!turn.label.empty() && !turn.speech.empty() && !IsLabel(turn.label)) {
      ++turns;
      labels.Count(turn.label);
      if (LooksLikeName(turn.label)) {
        ++named_turns;
        names.Count(turn.label);
      }
    }
    if (++paragraphs == kEnough) break;
  }
  if (labels.size() >= 2 && labels.takes_turns() &&
      turns * 3 >= paragraphs * 2) {
    return true;
  }
  return names.size() >= 2 && named_turns * 4 >= paragraphs &&
         (names.takes_turns() ||
          (named_turns == paragraphs && paragraphs <= 3));
}

}  // namespace

void FindNameLines(Prose& prose, Signs signs) {
  const auto is_name = [&](const Block& block) {
    return block.kind == BlockKind::kHeading &&
           CouldBeName(prose.TextOf(block));
  };
  if (std::ranges::count_if(prose.blocks(), is_name) < 4) return;
  Cast cast;
  for (const Block& block : prose.blocks()) {
    if (is_name(block)) cast.Count(prose.TextOf(block));
  }
  // Recipes and lists of changes repeat headings too, but under others.
  Cast recurring;
  size_t turns = 0;
  size_t others = 0;
  for (const Block& block : prose.blocks()) {
    const std::string_view text = prose.TextOf(block);
    // Where a sentence comes first, the names may be signatures.
    if (turns == 0 && signs == Signs::kClear && block.IsProse() &&
        HasFinalStop(text))
      return;
    if (block.kind != BlockKind::kHeading) continue;
    if (cast.Recurs(text) && LooksLikeName(text)) {
      ++turns;
      recurring.Count(text);
    } else {
      others += turns > 0;
    }
  }
  if (recurring.size() < 2 || turns < others * (signs == Signs::kAny ? 1 : 5))
    return;
  for (Block& block : prose.blocks()) {
    const std::string_view text = prose.TextOf(block);
    if (block.kind != BlockKind::kHeading ||
        (prose.cues().empty() && !cast.Recurs(text)))
      continue;
    const bool named = is_name(block) && LooksLikeName(text);
    if (named) prose.cues().push_back({block.begin, FoldSpaces(text)});
    block.kind = named ? BlockKind::kOther : BlockKind::kParagraph;
  }
}

void FindSpeakers(Prose& prose) {
  if (!IsTranscript(prose)) return;
  Cast cast;
  for (const Block& block : prose.blocks()) {
    if (block.IsProse()) cast.Count(TurnOf(prose.TextOf(block)).label);
  }
  std::optional<bool> recorded;
  for (Block& block : prose.blocks()) {
    if (block.kind == BlockKind::kHeading)
      prose.cues().push_back({block.begin});
    if (!block.IsProse()) continue;
    const std::string_view text = prose.TextOf(block);
    const Turn turn = TurnOf(text);
    const Cast::Verdict verdict = cast.Judge(turn.label);
    if (turn.label.empty() && IsChatNotice(text))
      block.kind = BlockKind::kOther;
    if (verdict == Cast::kProse) continue;
    Cue& cue = prose.cues().emplace_back(Cue{block.begin});
    if (verdict == Cast::kUnsure) continue;
    cue.speaker = FoldSpaces(turn.label);
    if (const std::optional<Stamp> stamp = StampAt(text, 0)) {
      if (!recorded) recorded = StartsRecording(*stamp);
      if (*recorded) cue.time = stamp->seconds;
    }
    if (HasWord(turn.speech) && !IsChatNotice(turn.speech)) {
      block.begin = block.end - turn.speech.size();
    } else {
      block.kind = BlockKind::kOther;
    }
  }
}

}  // namespace pith
