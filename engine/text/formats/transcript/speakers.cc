#include "engine/text/formats/transcript/speakers.h"

#include <algorithm>
#include <optional>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/prefixes.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr std::string_view kWideColon = "：";

// The first colon that is not within a time, or the size of the text.
size_t FindColon(std::string_view text) {
  const auto may_be_colon = [](Lanes lanes) {
    return (lanes == ':') | (lanes == static_cast<uint8_t>(kWideColon[0]));
  };
  size_t at = FindByte(text, 0, may_be_colon);
  while (at < text.size() &&
         (text[at] == ':' ? IsAsciiDigit(CharacterAt(text, at + 1).code)
                          : !text.substr(at).starts_with(kWideColon))) {
    at = FindByte(text, at + 1, may_be_colon);
  }
  return at;
}

// Where the role or the time that follows a name in brackets begins.
size_t AsideBegin(std::string_view label) {
  return label.ends_with(')') || label.ends_with(']')
             ? std::min(label.find_first_of("(["), label.size())
             : label.size();
}

size_t UnspacedLetters(std::string_view text) {
  size_t letters = 0;
  for (size_t at = 0; at < text.size(); at += CharacterAt(text, at).size) {
    letters += IsUnspaced(CharacterAt(text, at).code);
  }
  return letters;
}

// Whether it has a word such as "the" or "is", as the start of a sentence does.
bool HasFunctionWord(std::string_view label) {
  static const Language& english = LanguageOf("en");
  const auto words = WordsOf(label.substr(0, AsideBegin(label)));
  return words.size() > 1 && std::ranges::any_of(words, [](auto word) {
           return word.size() > 1 &&
                  (english.ClassesOfWritten(word) & kFunctionWord) != 0;
         });
}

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

Turn TurnOf(std::string_view text) {
  const std::optional<Stamp> stamp = StampAt(text, 0);
  const size_t begin = stamp ? SkipWhile(text, stamp->end, IsSpace) : 0;
  const std::string_view start = text.substr(begin, kLongestName);
  const size_t colon = FindColon(start);
  if (colon == start.size()) return {.speech = text};
  const bool wide = start[colon] != ':';
  const size_t after = begin + colon + (wide ? kWideColon.size() : 1);
  const size_t speech = SkipWhile(text, after, IsSpace);
  // "http://", and the Chinese for: He said, "...
  if (wide ? IsQuote(CharacterAt(text, speech).code)
           : speech == after && after < text.size()) {
    return {.speech = text};
  }
  std::string_view label = Trim(start.substr(0, colon));
  if (const size_t aside = AsideBegin(label); StampAt(label, aside)) {
    label = Trim(label.substr(0, aside));
  }
  if (!CouldBeName(label)) return {.speech = text};
  return {label, text.substr(speech)};
}

bool CouldBeName(std::string_view text) {
  if (text.size() > kLongestName || !HasWord(text)) return false;
  const auto in_name = [](char32_t code) {
    return code == '.' ||
           (!IsStop(code) && !IsAnyOf(code, U"，、;:={}<>\n\r\v"));
  };
  const std::string_view name = Trim(text.substr(0, AsideBegin(text)));
  // "Jr." and "J." end names, and "Thanks." does not.
  const bool stopped =
      name.ends_with('.') && name.size() - (name.rfind(' ') + 1) > 3;
  return !stopped && SkipWhile(text, 0, in_name) == text.size() &&
         std::ranges::count(name, ' ') < 7 && UnspacedLetters(name) <= 16;
}

bool LooksLikeName(std::string_view label) {
  const std::string_view name = Trim(label.substr(0, AsideBegin(label)));
  return IsName(name, 6) && !IsLabel(name) && UnspacedLetters(name) <= 4;
}

void Cast::Count(std::string_view label) {
  ++lines_;
  if (label.empty()) return;
  ++labelled_;
  ++counts_[label];
  repeats_ += label == last_;
  last_ = label;
}

Cast::Verdict Cast::Judge(std::string_view label) const {
  if (label.empty()) return kProse;
  const auto found = counts_.find(label);
  const size_t count = found == counts_.end() ? 0 : found->second;
  const bool all_labelled = labelled_ * 10 >= lines_ * 9 && takes_turns();
  if ((all_labelled && count >= 2) || LooksLikeName(label)) return kSpeaker;
  if (IsLabel(label)) return kProse;
  if (HasFunctionWord(label)) {
    if (count >= 3) return kSpeaker;
    return all_labelled ? kUnsure : kProse;
  }
  const bool is_handle = label.find(' ') == std::string_view::npos &&
                         UnspacedLetters(label) == 0 && labelled_ * 2 >= lines_;
  return count >= 2 || all_labelled || is_handle ? kSpeaker : kUnsure;
}

void FindNameLines(Prose& prose, Evidence evidence) {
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
    if (turns == 0 && evidence == Evidence::kClear && block.IsProse() &&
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
  if (recurring.size() < 2 ||
      turns < others * (evidence == Evidence::kAny ? 1 : 5))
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

bool Cast::Recurs(std::string_view label) const {
  const auto found = counts_.find(label);
  return found != counts_.end() && found->second >= 2;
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
