#include "engine/text/formats/markdown/writer.h"

#include <algorithm>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/html/entity.h"
#include "engine/text/formats/links.h"
#include "engine/text/formats/markdown/extensions.h"
#include "engine/text/lanes.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool IsRow(BlockKind kind) {
  return kind == BlockKind::kTableHeader || kind == BlockKind::kTableRow;
}

}  // namespace

void MarkdownWriter::StartBlock(BlockKind kind, uint8_t level) {
  EndBlock(kind);
  level_ = level;
}

void MarkdownWriter::EndBlock(BlockKind next) {
  inline_.Flush();
  const std::string_view text = prose_.pending();
  BlockKind kind = std::exchange(kind_, next);
  uint8_t level = kind == BlockKind::kHeading ? level_ : 0;
  if (kind <= BlockKind::kListItem) {
    // Text that was pasted from a page may have a no-break space after "#".
    const size_t hashes = text.substr(0, 7).find_first_not_of('#');
    if (hashes != 0 && hashes != kNone &&
        text.substr(hashes).starts_with("\u00A0")) {
      kind = BlockKind::kHeading;
      level = hashes;
    } else if (IsLinks(text, link_bytes_)) {
      kind = BlockKind::kOther;
    }
  }
  prose_.EndBlock(kind, level);
  link_bytes_ = indent_ = owed_bars_ = 0;
  open_signs_ = {};
}

std::string_view MarkdownWriter::LineAt(size_t at) const {
  const size_t end = FindByte(source_, at, [](Lanes lanes) {
    return (lanes == '\n') | (lanes == '\r');
  });
  return source_.substr(at, end - at);
}

void MarkdownWriter::StartLine(size_t at) {
  const size_t line_end = source_.substr(0, at).find_last_of("\r\n");
  line_ = LineAt(line_end == kNone ? MarkSize(source_) : line_end + 1);
  const size_t end = OffsetOf(line_) + line_.size();
  const size_t next = end + (source_.substr(end).starts_with("\r\n") ? 2 : 1);
  const std::string_view rest = source_.substr(at, end - at);
  const size_t note = at - (rest.starts_with('^') && at > 0);
  const size_t mark = FootnoteMarkSize(source_.substr(note));
  if (end <= passed_ && !IsRow(kind_)) return;
  const size_t first = OffsetOf(Trim(line_));
  if (IsRow(kind_)) {
    EndBlock(BlockKind::kTableRow);
    if (IsTableRule(line_)) passed_ = end;
  } else if (next < source_.size() && StartsTable(line_, LineAt(next))) {
    // To md4c, a "---" under the table makes a heading of all above.
    if (kind_ == BlockKind::kHeading) kind_ = BlockKind::kParagraph;
    EndBlock(BlockKind::kTableHeader);
  } else if (const size_t size = FormulaSize(source_.substr(first))) {
    EndBlock(kind_);
    passed_ = first + size;
  } else if (IsAlertMarker(line_)) {
    EndBlock(kind_);
    passed_ = end;
  } else if (mark > 0 && CharacterAt(source_, note + mark).code == ':') {
    EndBlock(BlockKind::kFootnote);
    passed_ = note + mark + 1;
  }
  if (!IsRow(kind_)) return;
  next_bar_ = FindCellEnd(line_, 0);
  if (next_bar_ == line_.find_first_not_of("> \t")) {
    passed_ = std::max(passed_, OffsetOf(line_) + next_bar_ + 1);
    next_bar_ = FindCellEnd(line_, next_bar_ + 1);
  }
}

// Returns whether text at this offset is wanted.
bool MarkdownWriter::MoveTo(size_t at) {
  if (line_.data() == nullptr || at > OffsetOf(line_) + line_.size()) {
    StartLine(at);
  }
  return at >= passed_;
}

// Emphasis within a number is arithmetic, as in 2*3*4, and stays as written.
void MarkdownWriter::KeepSigns(size_t next) {
  if (next <= written_) return;
  const std::string_view signs = source_.substr(written_, next - written_);
  const bool in_number = IsDigit(CharacterBefore(source_, written_).code) &&
                         IsDigit(CharacterAt(source_, next).code);
  if (!(in_number || signs == open_signs_) ||
      signs.find_first_not_of("*_") != kNone)
    return;
  open_signs_ = signs == open_signs_ ? "" : signs;
  inline_.Add(signs, written_, next, Shift::kNone);
}

void MarkdownWriter::Write(std::string_view text, size_t begin, size_t end,
                           const Style& style) {
  if (text.empty()) return;
  if (style.hidden > 0) return inline_.Omit();
  if (IsRow(kind_) && Trim(text).empty()) return AddSpace();
  for (; owed_bars_ > 0; --owed_bars_) {
    AddSpace();
    prose_.Append("| ", last_bar_, last_bar_ + 1);
  }
  if (IsRow(kind_) && prose_.pending().ends_with(' ') &&
      end - begin == text.size()) {
    const size_t spaces = SkipWhile(text, 0, IsSpace);
    text.remove_prefix(spaces);
    begin += spaces;
  }
  KeepSigns(begin);
  const Shift shift =
      style.raised > 0 ? (style.links > 0 ? Shift::kRaisedLink : Shift::kRaised)
                       : (style.lowered > 0 ? Shift::kLowered : Shift::kNone);
  inline_.Add(text, begin, end, shift);
  written_ = end;
  if (style.links > 0) link_bytes_ += text.size();
}

void MarkdownWriter::AddText(std::string_view text, const Style& style) {
  size_t at = OffsetOf(text);
  const size_t end = at + text.size();
  MoveTo(at);
  // md4c takes a footnote of one word for the target of a link.
  if (style.links > 0 && at > 0 && FootnoteMarkSize(source_.substr(at - 1))) {
    return inline_.Omit();
  }
  while ((at = std::max(at, passed_)) < end) {
    PassCellEnds(at);
    const size_t bar = IsRow(kind_) && next_bar_ != kNone
                           ? std::min(OffsetOf(line_) + next_bar_, end)
                           : end;
    std::string_view part = source_.substr(at, bar - at);
    // In code, md4c leaves the backslash of an escaped bar.
    const size_t skipped = style.code == 0 ? part.find_first_of("[~")
                           : IsRow(kind_)  ? part.find("\\|")
                                           : kNone;
    if (skipped == kNone) {
      if (bar < end)
        part = part.substr(0, SkipBackWhile(part, part.size(), IsSpace));
      Write(part, at, at + part.size(), style);
      at = bar + 1;
      continue;
    }
    const std::string_view rest = source_.substr(at + skipped);
    const size_t size =
        style.code > 0 ? 1 : FootnoteMarkSize(rest) + StruckSize(rest);
    const size_t kept = size == 0 ? skipped + 1 : skipped;
    Write(part.substr(0, kept), at, at + kept, style);
    if (size > 0) inline_.Omit();
    passed_ = at + kept + size;
  }
}

void MarkdownWriter::PassCellEnds(size_t end) {
  while (IsRow(kind_) && next_bar_ != kNone &&
         OffsetOf(line_) + next_bar_ < end) {
    ++owed_bars_;
    last_bar_ = OffsetOf(line_) + next_bar_;
    next_bar_ = FindCellEnd(line_, next_bar_ + 1);
  }
}

void MarkdownWriter::AddEntity(std::string_view entity, const Style& style) {
  const size_t at = OffsetOf(entity);
  if (!MoveTo(at)) return;
  PassCellEnds(at);
  const Entity decoded = EntityAt(entity);
  if (decoded.size != entity.size()) return AddText(entity, style);
  Write(decoded.text, at, at + entity.size(), style);
}

void MarkdownWriter::AddSpace() {
  inline_.Flush();
  prose_.AppendSpace();
}

void MarkdownWriter::AddCodeSpace(std::string_view space) {
  indent_ = space == "\n" ? 0 : indent_ + space.size();
  if (space == "\n") prose_.Append(space, written_, written_);
}

// md4c gives an indent in columns, but a makefile needs its tabs.
void MarkdownWriter::AddCode(std::string_view line) {
  constexpr size_t kTabColumns = 4;
  size_t begin = OffsetOf(line);
  const size_t end = begin + line.size();
  for (; indent_ > 0 && begin > written_ && IsAnyOf(source_[begin - 1], U" \t");
       --begin) {
    indent_ -= std::min(indent_, source_[begin - 1] == ' ' ? 1 : kTabColumns);
  }
  prose_.Append(source_.substr(begin, end - begin), begin, end);
  written_ = end;
  indent_ = 0;
}

}  // namespace pith
