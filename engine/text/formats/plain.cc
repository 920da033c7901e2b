// Reads plain text: joins wrapped lines, and tells prose from headings, lists,
// tables and page furniture.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/formats/apparatus.h"
#include "engine/text/formats/furniture.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/prose.h"
#include "engine/text/formats/transcript/speakers.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// In characters. Nobody wraps text wider.
constexpr size_t kWidestWrap = 140;

// Exact for any line that may be wrapped.
size_t WidthOf(const Line& line) {
  return line.indent + CountCharacters(line.text.substr(0, 4 * kWidestWrap));
}

// Whether a sentence plainly goes on from one line to the next.
bool RunsOn(const Line& line, const Line& next) {
  if (HasFinalStop(line.text)) return false;
  const char32_t first = FirstLetter(next.text);
  const char32_t last = CharacterBefore(line.text, line.text.size()).code;
  return IsLower(first) || (WidthOf(line) >= 30 && EndsHanging(line.text)) ||
         (IsUnspaced(first) && (IsUnspaced(last) || IsAnyOf(last, U"、，")) &&
          WidthOf(line) >= 30);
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
  size_t paragraphs = 0;  // Lines too long to be wrapped.
  size_t run_ons = 0;
  size_t run_on_widths = 0;
  bool breaks_off = false;
  for (; next; next = lines.NextInParagraph()) {
    width = std::max(width, WidthOf(*next));
    paragraphs += WidthOf(line) > 2 * kWidestWrap;
    breaks_off |= !HasFinalStop(line.text);
    if (RunsOn(line, *next) && WidthOf(line) <= kWidestWrap) {
      ++run_ons;
      run_on_widths += WidthOf(line);
    }
    line = *next;
  }
  // Not always the widest line: pdftotext joins two at a hyphen.
  if (run_ons > paragraphs) {
    return {std::min(width, run_on_widths / run_ons * 5 / 4), true};
  }
  const size_t narrowest = IsUnspaced(FirstLetter(line.text)) ? 20 : 40;
  return {width, narrowest <= width && width <= kWidestWrap && breaks_off &&
                     (HasFinalStop(line.text) || line.text.ends_with(':'))};
}

// Indented lines that all start with a capital, though some end at a comma.
bool IsVerse(Line line, LineReader lines) {
  size_t count = 1, paused = 0;
  for (; line.indent > 0; ++count) {
    const std::optional next = lines.NextInParagraph();
    const bool pauses = IsAnyOf(FinalMark(line.text), U",;:");
    if (!next) {
      return count >= 3 && paused > 0 && (pauses || HasFinalStop(line.text));
    }
    paused += pauses && !line.text.ends_with(':');
    line = *next;
    if (IsLower(FirstLetter(line.text))) break;
  }
  return false;
}

class PlainReader {
 public:
  explicit PlainReader(std::string_view text)
      : text_(text), lines_(text.substr(MarkSize(text))), furniture_(text) {}

  absl::StatusOr<Prose> Read(const TextLimits& limits) && {
    while (const auto line = lines_.Next()) {
      if (line->after_blank || blocks_.empty()) {
        setting_ = SettingOf(*line, lines_);
        in_verse_ = IsVerse(*line, lines_);
        if (setting_.wrapped && !in_verse_) usual_width_ = setting_.width;
      }
      Add(*line);
      last_ = *line;
      if (blocks_.size() > limits.max_sentences)
        return TooManySentences(limits);
    }
    Prose prose(text_, std::move(blocks_));
    FindHeadings(prose);
    FindApparatus(prose);
    return prose;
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

  // The rows between two of the contents are entries that wrapped.
  void AddContentsRow(std::string_view text) {
    constexpr size_t kLongestGap = 400;
    if (contents_end_ > 0 &&
        EndOf(text) - text.size() - contents_end_ <= kLongestGap) {
      for (size_t i = blocks_.size() - 1; blocks_[i].end > contents_end_; --i) {
        blocks_[i].kind = BlockKind::kOther;
      }
    }
    contents_end_ = EndOf(text);
    Start(text, BlockKind::kOther);
  }

  void AddLayout(const Line& line) {
    if (InProse() && !line.after_blank && IsUnderline(line.text) &&
        TextOf(blocks_.back()).size() <= last_.text.size() &&
        !last_.text.ends_with('.')) {
      blocks_.back().kind = BlockKind::kHeading;
      const uint8_t numbered = LevelOfNumbering(last_.text);
      blocks_.back().level = numbered > 0          ? numbered
                             : line.text[0] == '=' ? 1
                                                   : 2;
    }
    Start(line.text, BlockKind::kOther);
  }

  // A fence comes before the first line.
  void AddCode(std::string_view text) {
    if (blocks_.back().kind != BlockKind::kCode)
      return Start(text, BlockKind::kCode);
    blocks_.back().end = EndOf(text);
  }

  // A row of a table as Markdown writes it, with or without the outer bars.
  bool IsBarredRow(std::string_view text) const {
    if (text.size() > 2 && text.starts_with('|') && text.ends_with('|'))
      return true;
    if (!text.contains("|")) return false;
    if (table_rows_ > 0) return true;
    const std::optional<Line> next = LineReader(lines_).NextInParagraph();
    return next && next->text.contains("|") && next->text.contains("-") &&
           !HasWord(next->text);
  }

  void AddBarredRow(std::string_view text) {
    ++table_rows_;
    if (!HasWord(text)) {
      if (table_rows_ == 2 && blocks_.back().kind == BlockKind::kTableRow)
        blocks_.back().kind = BlockKind::kTableHeader;
      return Start(text, BlockKind::kOther);
    }
    ConsumePrefix(text, "|");
    ConsumeSuffix(text, "|");
    Start(Trim(text), BlockKind::kTableRow);
  }

  bool InProse() const { return !blocks_.empty() && blocks_.back().IsProse(); }

  void Add(const Line& line) {
    const std::string_view text = line.text;
    const bool fence = text.starts_with("```");
    if (fence) {
      fenced_ = !fenced_ && lines_.rest().contains("```");
    }
    if (fenced_ && !fence) return AddCode(text);
    if (IsContentsRow(text)) return AddContentsRow(text);
    if (line.after_blank) table_rows_ = 0;
    if (!fence && IsBarredRow(text)) return AddBarredRow(text);
    table_rows_ = 0;
    if (fence || furniture_.Has(text) || IsLayout(text)) return AddLayout(line);
    const size_t marker = markers_.SizeIn(text, lines_.rest());
    const bool marked = marker > 0 || StartsWithSectionNumber(text);
    const std::string_view label = TurnOf(text).label;
    if (InProse() && !StartsTurn(line, label) &&
        (marked ? Interrupts(line) : Continues(line))) {
      blocks_.back().end = EndOf(text);
      return;
    }
    item_indent_ = line.indent;
    in_turn_ = !label.empty();
    turns_ += in_turn_;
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
           (IsWordCharacter(FinalMark(last_.text)) ||
            last_.text.ends_with(',')) &&
           line.indent <= last_.indent && LastIsFull(line, setting_.width);
  }

  bool Continues(const Line& line) const {
    const bool stopped = HasFinalStop(last_.text);
    const bool runs_on = RunsOn(last_, line);
    if (line.after_blank) {
      // A sentence runs over a page break, or the lines are double-spaced.
      const size_t width = WidthOf(last_);
      return runs_on && width >= 50 && width <= kWidestWrap &&
             !last_.text.ends_with(':') && line.indent <= last_.indent;
    }
    if (runs_on || (in_verse_ && !stopped)) return true;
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

  // A wrapped line too may start with a word and a colon.
  bool StartsTurn(const Line& line, std::string_view label) {
    if (label.empty() || turns_ == 0) return false;
    if (!cast_) {
      cast_.emplace();
      for (LineReader lines(text_.substr(MarkSize(text_)));
           const auto one = lines.Next();) {
        cast_->Count(TurnOf(one->text).label);
      }
    }
    if (cast_->Judge(label) == Cast::kProse) return false;
    if (cast_->Recurs(label))
      return in_turn_ || (turns_ >= 2 && !RunsOn(last_, line));
    constexpr size_t kNarrowestWrap = 60;
    return in_turn_ &&
           (LooksLikeName(label) || cast_->mostly_labelled() ||
            !LastIsFull(line, std::max(setting_.width, kNarrowestWrap)));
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
  size_t contents_end_ = 0;  // Of the last row of the contents.
  size_t table_rows_ = 0;    // In a row, up to the last line.
  bool fenced_ = false;
  bool in_verse_ = false;
  size_t turns_ = 0;      // Blocks that start with a label and a colon.
  bool in_turn_ = false;  // The last block is one.
  std::optional<Cast>
      cast_;  // Of all the lines, once a second one has a label.
};

}  // namespace

absl::StatusOr<Prose> ReadPlain(std::string_view text,
                                const TextLimits& limits) {
  return PlainReader(text).Read(limits);
}

}  // namespace pith
