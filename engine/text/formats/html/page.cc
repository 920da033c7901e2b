#include "engine/text/formats/html/page.h"

#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/html/elements.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// The innermost of these decides a block's kind.
constexpr uint16_t kKinds = kHeadingRole | kItem;
constexpr uint16_t kInherited =
    kKinds | kHidden | kNotProse | kParagraphRole | kLink | kInlineCode;

}  // namespace

bool Page::hidden() const { return (open_.back().context & kHidden) != 0; }

void Page::Open(uint16_t roles) {
  if (hidden() || (roles & kHidden)) roles = kHidden;
  if (roles & kBreaksText) EndBlock();
  if (roles & kLineBreak) ++line_breaks_;
  if (roles & (kTable | kHeaderCell)) after_header_cell_ = !(roles & kTable);
  if ((roles & kCell) && after_header_cell_) roles |= kNotProse;
  // A byline or a credit within a block counts against it, as a link does.
  if ((roles & (kChrome | kBreaksText)) == kChrome) roles |= kLink;
  uint16_t inherited = open_.back().context & kInherited;
  if (roles & kKinds) inherited &= ~kKinds;
  open_.push_back(
      {.roles = roles,
       .context = static_cast<uint16_t>(roles | inherited),
       .first_block = static_cast<uint32_t>(prose_.blocks().size())});
}

void Page::Close() {
  if (open_.size() == 1) return;
  if (open_.back().roles & kBreaksText) EndBlock();
  const Element element = open_.back();
  open_.pop_back();

  const auto end = static_cast<uint32_t>(prose_.blocks().size());
  if (end == element.first_block) return;
  open_.back().contains |= element.contains | element.roles;
  uint16_t roles = element.roles & (kChrome | kArticle | kCell | kTopHeading);
  if (roles == 0) return;
  if (element.contains & kTopHeading) roles |= kHeadingRole;
  regions_.push_back({element.first_block, end, roles});
}

void Page::AddText(std::string_view text, size_t begin, size_t end) {
  if (hidden()) return;
  const std::string_view visible = Trim(text);
  if (visible.empty()) return prose_.AppendSpace();
  if (line_breaks_ > 0) BreakLine(visible);
  prose_.Append(text, begin, end);
  if (open_.back().context & kLink) link_bytes_ += text.size();
  if (open_.back().context & kInlineCode) code_bytes_ += text.size();
}

// Pages use <br> to part paragraphs, to set off a heading, and to wrap lines.
void Page::BreakLine(std::string_view next) {
  constexpr size_t kShortLine = 50;
  const std::string_view line = Trim(prose_.pending().substr(line_begin_));
  const bool set_off = !IsLower(CharacterAt(next, 0).code) &&
                       !line.ends_with(',') &&
                       !(open_.back().context & kHeadingRole) &&
                       (line.size() < kShortLine || HasFinalStop(line));
  if (line_breaks_ > 1 || set_off) EndBlock();
  prose_.AppendSpace();
  line_begin_ = prose_.pending().size();
  line_breaks_ = 0;
}

void Page::EndBlock() {
  constexpr size_t kLongestLoose = 100;
  const uint16_t context = open_.back().context;
  const std::string_view text = Trim(prose_.pending());
  BlockKind kind =
      context & kItem ? BlockKind::kListItem : BlockKind::kParagraph;
  if ((context & (kHeadingRole | kNotProse)) == kHeadingRole) {
    kind = BlockKind::kHeading;
  } else if ((context & kNotProse) || IsLinks(text, link_bytes_) ||
             code_bytes_ >= text.size()) {
    kind = BlockKind::kOther;
  } else if (context & (kParagraphRole | kItem)) {
    has_paragraphs_ = true;
  } else if (text.size() <= kLongestLoose && !HasFinalStop(text)) {
    loose_blocks_.push_back(prose_.blocks().size());
  }
  prose_.EndBlock(kind);
  link_bytes_ = code_bytes_ = line_begin_ = line_breaks_ = 0;
}

Prose Page::Finish() && {
  while (open_.size() > 1) Close();
  EndBlock();
  // Beside real paragraphs, these are labels: "Advertisement", "5 min read".
  for (const uint32_t block : loose_blocks_) {
    if (has_paragraphs_) prose_.blocks()[block].kind = BlockKind::kOther;
  }
  KeepArticle(regions_, prose_);
  FindUnmarkedHeadings(prose_);
  return std::move(prose_);
}

}  // namespace pith
