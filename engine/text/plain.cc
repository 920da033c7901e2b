// Reads plain text: joins wrapped lines, and tells prose from headings, lists,
// tables and page furniture.

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/lines.h"
#include "engine/text/marks.h"
#include "engine/text/prefixes.h"
#include "engine/text/prose.h"
#include "engine/text/words.h"

namespace pith {
namespace {

// In characters. Nobody wraps text wider.
constexpr size_t kWidestWrap = 140;

// Exact for any line that may be wrapped.
size_t WidthOf(const Line& line) {
  return line.indent + CountCharacters(line.text.substr(0, 4 * kWidestWrap));
}

char32_t FirstLetter(std::string_view text) {
  const auto opens = [](char32_t code) {
    return IsQuote(code) || IsOpeningBracket(code) || code == '>' ||
           code == ' ';
  };
  return CharacterAt(text, SkipWhile(text, 0, opens)).code;
}

// Whether no word of over three letters is in lower case, nor are all capitals.
bool IsTitleCase(std::string_view text) {
  bool small_word = false;
  bool small_letter = false;
  for (const std::string_view word : WordsOf(text)) {
    small_word |= word.size() > 3 && IsLower(CharacterAt(word, 0).code);
    small_letter |= IsLower(CharacterBefore(word, word.size()).code);
  }
  return small_letter && !small_word;
}

// How the lines between two blank lines are set.
struct Setting {
  size_t width = 0;
  bool wrapped = false;
};

// Lines are wrapped if one breaks off in mid-sentence.
Setting SettingOf(Line line, LineReader lines) {
  auto next = lines.NextInParagraph();
  if (!next) return {};
  size_t width = WidthOf(line);
  bool runs_on = false;
  bool breaks_off = false;
  for (; next; next = lines.NextInParagraph()) {
    width = std::max(width, WidthOf(*next));
    if (!HasFinalStop(line.text)) {
      breaks_off = true;
      runs_on |= IsLower(FirstLetter(next->text));
    }
    line = *next;
  }
  const bool wide = width >= (IsUnspaced(FirstLetter(line.text)) ? 20 : 40);
  return {width,
          width <= kWidestWrap &&
              (runs_on || (breaks_off && wide && HasFinalStop(line.text)))};
}

class PlainReader {
 public:
  explicit PlainReader(std::string_view text)
      : text_(text), lines_(text.substr(MarkSize(text))), furniture_(text) {}

  absl::StatusOr<Prose> Read(const TextLimits& limits) && {
    while (const auto line = lines_.Next()) {
      if (line->after_blank || blocks_.empty()) {
        setting_ = SettingOf(*line, lines_);
        if (setting_.wrapped) usual_width_ = setting_.width;
      }
      Add(*line);
      last_ = *line;
      if (blocks_.size() > limits.sentences) return TooManySentences(limits);
    }
    FindHeadings();
    return Prose(text_, std::move(blocks_));
  }

 private:
  std::string_view TextOf(const Block& block) const {
    return text_.substr(block.begin, block.end - block.begin);
  }

  uint32_t EndOf(std::string_view part) const {
    return part.data() + part.size() - text_.data();
  }

  void Start(std::string_view text, BlockKind kind) {
    const uint32_t end = EndOf(text);
    blocks_.push_back({end - static_cast<uint32_t>(text.size()), end, kind});
  }

  void Add(const Line& line) {
    const std::string_view text = line.text;
    const bool in_prose = !blocks_.empty() && blocks_.back().IsProse();
    if (text.starts_with("```")) {
      fenced_ = !fenced_ && lines_.rest().find("```") != std::string_view::npos;
    }
    if (fenced_ || text.starts_with("```") || furniture_.Has(text) ||
        IsLayout(text)) {
      if (in_prose && !line.after_blank && IsUnderline(text) &&
          TextOf(blocks_.back()).size() <= last_.text.size() &&
          !last_.text.ends_with('.')) {
        blocks_.back().kind = BlockKind::kHeading;
      }
      return Start(text, BlockKind::kOther);
    }
    const size_t marker = markers_.SizeIn(text, lines_.rest());
    if (in_prose && (marker > 0 ? Interrupts(line) : Continues(line))) {
      blocks_.back().end = EndOf(text);
      return;
    }
    item_indent_ = line.indent;
    Start(text.substr(marker),
          marker > 0 ? BlockKind::kListItem : BlockKind::kParagraph);
  }

  // Whether the next line's first word would not have fitted on the last.
  bool LastIsFull(const Line& line, size_t width) const {
    const size_t word = SkipWhile(line.text, 0, [](char32_t code) {
      return !IsSpace(code) && !IsUnspaced(code);
    });
    // In proportional type, full lines differ in length.
    const size_t slack = HasFinalStop(last_.text) ? width / 12 : width / 4;
    return WidthOf(last_) + 1 + word + slack > width;
  }

  // Whether what looks like a list's marker is a dash or a number in a wrapped
  // sentence.
  bool Interrupts(const Line& line) const {
    return !line.after_blank && setting_.wrapped &&
           blocks_.back().kind == BlockKind::kParagraph &&
           IsWordCharacter(FinalMark(last_.text)) &&
           line.indent <= last_.indent && LastIsFull(line, setting_.width);
  }

  bool Continues(const Line& line) const {
    const bool stopped = HasFinalStop(last_.text);
    const bool lower = IsLower(FirstLetter(line.text));
    if (line.after_blank) {
      // A sentence runs over a page break, or the lines are double-spaced.
      const size_t width = WidthOf(last_);
      return lower && !stopped && width >= 50 && width <= kWidestWrap &&
             !last_.text.ends_with(':') && line.indent <= last_.indent;
    }
    if (lower && !stopped) return true;
    if (StartsTurn(line)) return false;
    if (blocks_.back().kind == BlockKind::kListItem) {
      if (line.indent > item_indent_) return true;
    } else if (stopped && line.indent > last_.indent + 1) {
      return false;
    }
    if (last_.text.ends_with(',') && WidthOf(last_) >= 30) return true;
    if (!setting_.wrapped) {
      // Each of a wrapped paragraph's lines may happen to end at a stop.
      return usual_width_ > 0 && setting_.width <= usual_width_ + 8 &&
             LastIsFull(line, usual_width_);
    }
    const bool heading = !stopped &&
                         IsTitleCase(TextOf(blocks_.back()).substr(0, 200)) &&
                         WidthOf(last_) + 12 < setting_.width;
    return !heading && LastIsFull(line, setting_.width);
  }

  bool StartsTurn(const Line& line) const {
    return !TurnOf(line.text).speaker.empty() &&
           !TurnOf(TextOf(blocks_.back())).speaker.empty();
  }

  bool IsHeading(size_t index) const {
    constexpr size_t kMostWords = 14;
    const Block& block = blocks_[index];
    const std::string_view text = TextOf(block);
    if (!block.IsProse() || text.size() > 240) return false;
    const char32_t mark = FinalMark(text);
    if (IsStop(mark) || IsAnyOf(mark, U",;:：-–—") ||
        IsLower(FirstLetter(text))) {
      return false;
    }
    // "2. Method" is a numbered heading unless it stands in a list.
    if (block.kind == BlockKind::kListItem) {
      const size_t marker = SkipBackWhile(text_, block.begin, IsSpace);
      if (text_[marker - 1] != '.' ||
          blocks_[index + 1].kind == BlockKind::kListItem ||
          (index > 0 && blocks_[index - 1].kind == BlockKind::kListItem)) {
        return false;
      }
    }
    const size_t dot = text.find(". ");
    if ((dot != std::string_view::npos &&
         IsLower(CharacterBefore(text, dot).code)) ||
        text.find("? ") != std::string_view::npos ||
        text.find("! ") != std::string_view::npos)
      return false;
    return CountWords(text) <= (index == 0 ? 2 * kMostWords - 8 : kMostWords);
  }

  // "Ann: Yes" is speech beside other turns, and "Pith: A Guide" is not.
  bool IsAmongTurns(size_t index) const {
    const auto is_turn = [&](size_t other) {
      return other < blocks_.size() &&
             !TurnOf(TextOf(blocks_[other])).speaker.empty();
    };
    return is_turn(index) && (is_turn(index - 1) || is_turn(index + 1));
  }

  // A short block without a stop is a heading, if the rest has stops.
  void FindHeadings() {
    if (blocks_.size() < 2) return;
    size_t stopped_bytes = 0;
    size_t bytes = 0;
    for (const Block& block : blocks_) {
      if (!block.IsProse()) continue;
      const std::string_view text = TextOf(block);
      bytes += text.size();
      if (text.size() > 240 || HasFinalStop(text) ||
          text.find(". ") != std::string_view::npos) {
        stopped_bytes += text.size();
      }
    }
    if (stopped_bytes * 4 < bytes) return;

    for (size_t i = 0; i + 1 < blocks_.size(); ++i) {
      if (IsHeading(i) && !IsAmongTurns(i))
        blocks_[i].kind = BlockKind::kHeading;
    }
  }

  std::string_view text_;
  LineReader lines_;
  Furniture furniture_;
  ListMarkers markers_;
  std::vector<Block> blocks_;
  Line last_{};
  Setting setting_;
  size_t usual_width_ = 0;  // Of the last wrapped lines.
  size_t item_indent_ = 0;
  bool fenced_ = false;
};

}  // namespace

absl::StatusOr<Prose> ReadPlain(std::string_view text,
                                const TextLimits& limits) {
  return PlainReader(text).Read(limits);
}

}  // namespace pith
