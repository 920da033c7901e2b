#include "engine/text/formats/html/page_builder.h"

#include <algorithm>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/formats/html/entity.h"
#include "engine/text/formats/html/hints.h"
#include "engine/text/formats/links.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr std::string_view kShy = "\u00AD";  // A soft hyphen.
constexpr uint8_t kBelowH6 = 7;

// Of a class name, less the numbers that tell its instances apart.
uint32_t StyleOf(std::string_view classes) {
  uint32_t hash = 0;
  for (const char byte : classes.substr(0, 24)) {
    if (byte == ' ' && hash != 0) break;
    if (byte > '9') hash = hash * 31 + byte;
  }
  return hash;
}

// Pages set a standfirst, or a whole paragraph, as a heading for its type.
bool IsSentence(std::string_view heading) {
  return heading.size() > 200 ||
         (heading.size() > 60 && FinalMark(heading) == '.');
}

// A class may name a kind of block, unless it is on nearly all of the prose.
void ApplyNamedKinds(Page& page) {
  std::vector<Block>& blocks = page.prose.blocks();
  const std::vector<Element>& elements = page.elements;
  std::vector<size_t> bytes(elements.size());
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].IsProse())
      bytes[page.places[i].element] += blocks[i].end - blocks[i].begin;
  }
  for (size_t i = elements.size() - 1; i > 0; --i)
    bytes[elements[i].parent] += bytes[i];
  std::vector<BlockKind> kinds(elements.size(), BlockKind::kParagraph);
  for (size_t i = 1; i < elements.size(); ++i) {
    const auto named = [&](Hint hint, double most) {
      return (elements[i].hints & hint) && bytes[i] <= most * bytes[0];
    };
    kinds[i] = named(kReferencesHint, 0.8)  ? BlockKind::kReference
               : named(kFootnotesHint, 0.8) ? BlockKind::kFootnote
               : named(kCaptionHint, 0.4)   ? BlockKind::kCaption
                                            : kinds[elements[i].parent];
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    const BlockKind kind = kinds[page.places[i].element];
    if (blocks[i].IsProse() && kind != BlockKind::kParagraph)
      blocks[i].kind = kind;
  }
}

}  // namespace

PageBuilder::PageBuilder(std::string_view source, Reading reading)
    : source_(source),
      reading_(reading),
      page_{.prose = Prose(source), .elements = {{.tag = "html"_tag}}} {}

void PageBuilder::ReadAttributes(const HtmlToken& token, Frame& frame) const {
  for (const auto [name, value] : token.attributes) {
    if (IsNamed(name, "class")) {
      frame.classes = value;
    } else if (IsNamed(name, "href")) {
      if (frame.tag != "a"_tag) continue;
      frame.own |= kLink;
      frame.hints |= HintsOfTarget(value);
    } else if (IsNamed(name, "id")) {
      frame.id = value;
    } else if (IsNamed(name, "style")) {
      frame.hints |= HintsOfStyle(value);
    } else if (IsNamed(name, "role") || IsNamed(name, "itemprop") ||
               IsNamed(name, "epub:type")) {
      frame.hints |= HintsOfRole(value);
    } else if (IsNamed(name, "hidden") ||
               // On an inline element, it hides text only from a screen reader.
               (IsNamed(name, "aria-hidden") && value == "true" &&
                IsA(frame.tag, kBlockTag))) {
      frame.hints |= kHiddenHint;
    }
  }
}

void PageBuilder::ApplyHints(Frame& frame) const {
  const bool block = IsA(frame.tag, kBlockTag | kSpecial);
  if (frame.hints & (kHiddenHint | kCardHint)) {
    const bool revealable = block && !(frame.hints & kCardHint);
    if (!revealable || reading_ != Reading::kHiddenToo) {
      frame.own |= revealable ? kUnseen | kRevealable : kUnseen;
    }
  }
  if (!block) {
    if (frame.hints & kRaisedHint) frame.own |= kRaised;
    if (frame.hints & kNoteLinkHint) frame.own |= kNoteLink;
    if (frame.hints & kPopupHint) frame.own |= kInPopup;
  }
  frame.effects |= frame.own;
}

// The innermost element that says what its text is decides.
void PageBuilder::SetKind(Frame& frame) const {
  frame.block_tag = frame.tag;
  const bool furniture = frame.tag == "nav"_tag || frame.tag == "footer"_tag;
  if (furniture && reading_ == Reading::kWhole) frame.kind = BlockKind::kOther;
  if (frame.kind == BlockKind::kOther) return;
  if (frame.hints & kFootnotesHint) frame.kind = BlockKind::kFootnote;
  if (frame.hints & kReferencesHint) frame.kind = BlockKind::kReference;
  if (frame.kind == BlockKind::kFootnote ||
      frame.kind == BlockKind::kReference) {
    return;
  }
  switch (frame.tag) {
    case "li"_tag:
      if (frame.kind != BlockKind::kCaption) frame.kind = BlockKind::kListItem;
      break;
    case "dt"_tag:
    case "legend"_tag:
    case "summary"_tag:
      frame.kind = BlockKind::kHeading;
      frame.level = kBelowH6;
      break;
    case "caption"_tag:
    case "figcaption"_tag:
    case "figure"_tag:
      frame.kind = BlockKind::kCaption;
      break;
    case "blockquote"_tag:
      frame.quotes += frame.quotes < UINT8_MAX;
      frame.kind = BlockKind::kParagraph;
      break;
    case "td"_tag:
      frame.kind = BlockKind::kParagraph;
      break;
    default:
      if (IsA(frame.tag, kPreformatted)) frame.kind = BlockKind::kCode;
  }
}

// Writes MathML in a line, as it would be typed.
void PageBuilder::OpenMath(Frame& frame, size_t offset) {
  const auto write = [&](std::string_view sign) {
    if (depth_ != 0) inline_.Add(sign, offset, offset + 1, Shift::kNone);
  };
  if (frame.tag == "msqrt"_tag) return write("√");
  Frame& parent = open_.back();
  const int place = parent.children++;
  if (parent.tag == "mfrac"_tag) {
    if (place == 1) write("/");
  } else if (place > 0) {
    frame.own |= parent.tag == "msup"_tag || place == 2 ? kRaised : kLowered;
  }
}

void PageBuilder::Open(Tag tag, const HtmlToken& token) {
  const Frame& parent = open_.back();
  Frame frame = {.effects = parent.effects,
                 .tag = tag,
                 .block_tag = parent.block_tag,
                 .kind = parent.kind,
                 .level = parent.level,
                 .quotes = parent.quotes};
  if (IsA(tag, kUnshown | kStruck)) {
    frame.own = kUnseen;
    frame.effects = (frame.effects | kUnseen) & ~kRevealable;
  } else if (!Unseen()) {
    if (tag == "noscript"_tag || tag == "template"_tag || tag == "button"_tag) {
      frame.hints = kHiddenHint;
    }
    frame.own = (tag == "sup"_tag ? kRaised : 0) |
                (tag == "sub"_tag ? kLowered : 0) |
                (IsA(tag, kCodeTag) ? kCode : 0) |
                (IsA(tag, kPreformatted) ? kKeepsLines : 0);
    if (tag == "msqrt"_tag ||
        (IsA(parent.tag, kMathLayout) && tag != "tr"_tag)) {
      OpenMath(frame, token.text.data() - source_.data());
    }
    ReadAttributes(token, frame);
    ApplyHints(frame);
    if (frame.own & kLink) link_has_text_ = false;
  }
  if (IsA(tag, kBlockTag) && !(frame.effects & kUnseen)) {
    frame.breaks = true;
    BreakBlock();
    SetKind(frame);
    if (IsA(tag, kHeadingTag) && frame.kind != BlockKind::kOther) {
      frame.kind = BlockKind::kHeading;
      frame.level = token.text[1] - '0';
    }
    if (IsTabular(frame)) tables_.Open(tag, token);
  }
  open_.push_back(frame);
}

void PageBuilder::Close() {
  const Frame& frame = open_.back();
  if (frame.breaks) {
    (frame.own & kKeepsLines) ? EndBlock() : BreakBlock();
    if (IsTabular(frame)) tables_.Close(frame.tag, frame.element);
  }
  open_.pop_back();
  with_text_ = std::min(with_text_, open_.size());
}

void PageBuilder::EndAround(size_t depth) {
  open_[depth].own &= kUnseen | kRevealable;
  open_[depth].classes = open_[depth].id = {};
  open_[depth].hints = 0;
  for (; depth < open_.size(); ++depth) {
    open_[depth].effects = open_[depth - 1].effects | open_[depth].own;
  }
}

void PageBuilder::AddEmpty(Tag tag, const HtmlToken& token) {
  if (tag == "meta"_tag) {
    std::string_view name = token.ValueOf("property");
    if (name.empty()) name = token.ValueOf("name");
    if (name == "og:title") page_.social_title = token.ValueOf("content");
    if (name == "og:description" || IsNamed(name, "description")) {
      page_.description = token.ValueOf("content");
    }
  }
  if (Unseen()) return;
  if (tag == "br"_tag && (open_.back().effects & kKeepsLines)) {
    if (depth_ != 0) Write("\n", written_, written_);
  } else if (tag == "br"_tag) {
    ++line_breaks_;
  } else if (IsA(tag, kBlockTag)) {
    BreakBlock();
  } else if (tag == "img"_tag || tag == "input"_tag) {
    by_image_ |= tag == "img"_tag;
    inline_.Omit();
  }
}

void PageBuilder::AddUnshown(Tag tag, std::string_view content) {
  if (tag == "title"_tag && page_.title.empty()) page_.title = content;
}

const PageBuilder::Classes& PageBuilder::Recall(std::string_view names) {
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(names[at]); };
  const size_t size = names.size();
  Classes& recent = recent_[(size * 31 + byte(0) * 7 + byte(size / 2) * 3 +
                             byte(size - 1) * 17) %
                            recent_.size()];
  if (recent.names != names)
    recent = {names, HintsOfClasses(names), StyleOf(names)};
  return recent;
}

// Names are read only now, since many elements never have text.
void PageBuilder::AddElements() {
  const bool after_trigger = (open_[with_text_ - 1].effects & kInPopup) != 0;
  for (; with_text_ < open_.size(); ++with_text_) {
    const Frame& parent = open_[with_text_ - 1];
    Frame& frame = open_[with_text_];
    uint32_t style = frame.tag;
    frame.hints |= HintsOfTag(frame.tag);
    if (!frame.id.empty()) frame.hints |= HintsOfId(frame.id, frame.tag);
    if (!frame.classes.empty()) {
      const Classes& classes = Recall(frame.classes);
      frame.hints |= classes.hints;
      style += classes.style << 10;
    }
    // In <span class=popup>Name<span class=popup-list>, the second is the card.
    if (after_trigger && (frame.hints & kPopupHint)) frame.hints |= kCardHint;
    frame.effects |= parent.effects & ~kRevealable;
    if ((parent.effects & kRevealable) && !(frame.own & kUnseen)) {
      frame.effects |= kRevealable;
    }
    ApplyHints(frame);
    frame.element = page_.elements.size();
    page_.elements.push_back({parent.element, frame.hints, style, frame.tag});
  }
}

void PageBuilder::AddSpace() {
  if (depth_ == 0 || Unseen()) return;
  inline_.Flush();
  page_.prose.AppendSpace();
}

void PageBuilder::AddText(std::string_view text) {
  size_t at = text.data() - source_.data();
  const size_t end = at + text.size();
  const size_t first =
      FindByte(source_, at, [](Lanes lanes) { return lanes > ' '; });
  const bool keeps_lines = (open_.back().effects & kKeepsLines) != 0;
  if (first >= end && !(keeps_lines && depth_ != 0)) return AddSpace();
  const size_t kept_open = with_text_;
  if (!Unseen()) AddElements();
  if (Unseen()) {
    if (open_.back().effects & kRevealable) page_.hidden_bytes += text.size();
    return inline_.Omit();
  }
  if (line_breaks_ > 0) BreakLine(first);
  if (depth_ == 0) {
    tables_.StartBlock(at = first);
    depth_ = open_.size();
  } else {
    depth_ = std::min(depth_, kept_open);
  }
  element_ = open_[depth_ - 1].element;

  const auto unusual = [](Lanes lanes) {
    return (lanes == '&') | (lanes == '<') | (lanes == 0xC2) |
           ((lanes < ' ') & ~Within(lanes, '\t', '\r'));
  };
  size_t plain = at;
  while ((at = FindByte(source_, at, unusual)) < end) {
    const std::string_view rest = source_.substr(at, end - at);
    Entity replacement = {"", kShy.size()};
    if (rest[0] == '&') {
      replacement = EntityAt(rest);
    } else if (static_cast<uint8_t>(rest[0]) < ' ') {
      replacement = {" ", 1};
    } else if (!rest.starts_with(kShy)) {
      ++at;
      continue;
    }
    Write(source_.substr(plain, at - plain), plain, at);
    plain = at + replacement.size;
    if (replacement.text != kShy) Write(replacement.text, at, plain);
    at = plain;
  }
  Write(source_.substr(plain, end - plain), plain, end);
}

void PageBuilder::Write(std::string_view text, size_t begin, size_t end) {
  if (text.empty()) return;
  const uint16_t effects = open_.back().effects;
  Shift shift = Shift::kNone;
  if (effects & kRaised) {
    const bool linked =
        (effects & kNoteLink) || ((effects & kLink) && !link_has_text_);
    shift = linked ? Shift::kRaisedLink : Shift::kRaised;
  } else if (effects & (kLowered | kNoteLink)) {
    shift = effects & kLowered ? Shift::kLowered : Shift::kNoteLink;
  } else if (effects & kLink) {
    link_has_text_ = true;
  }
  inline_.Add(text, begin, end, shift);
  written_ = end;
  if ((effects & (kLink | kRaised)) == kLink) link_bytes_ += text.size();
  if (effects & kCode) code_bytes_ += text.size();
}

// Pages use <br> to part paragraphs, to set off a heading, and to wrap lines.
void PageBuilder::BreakLine(size_t next) {
  constexpr size_t kShortLine = 50;
  const int breaks = std::exchange(line_breaks_, 0);
  if (depth_ == 0) return;
  inline_.Flush();
  const std::string_view line = Trim(page_.prose.pending().substr(line_begin_));
  const bool set_off =
      reading_ != Reading::kWhole && open_.back().kind != BlockKind::kHeading &&
      !IsLower(CharacterAt(source_, next).code) && !line.ends_with(',') &&
      (line.size() < kShortLine || HasFinalStop(line));
  if (breaks > 1 || set_off) return EndBlock();
  page_.prose.Append(reading_ == Reading::kWhole ? "\v" : " ", written_,
                     written_);
  line_begin_ = page_.prose.pending().size();
}

// Highlighters write each line of code as a block of its own.
void PageBuilder::BreakBlock() {
  if (depth_ == 0 || !(open_.back().effects & kKeepsLines)) return EndBlock();
  if (!page_.prose.pending().ends_with('\n')) Write("\n", written_, written_);
}

void PageBuilder::EndBlock() {
  line_breaks_ = 0;
  if (depth_ == 0) return;
  inline_.Flush();
  const Frame& frame = open_.back();
  const std::string_view text = Trim(page_.prose.pending());
  BlockKind kind = frame.kind;
  if (kind == BlockKind::kHeading && reading_ != Reading::kWhole &&
      frame.level > 1 && IsSentence(text)) {
    kind = BlockKind::kParagraph;
  }
  if (kind <= BlockKind::kListItem) {
    if (reading_ != Reading::kWhole && IsLinks(text, link_bytes_)) {
      kind = BlockKind::kOther;
    } else if (code_bytes_ >= text.size()) {
      kind = BlockKind::kCode;
    }
  }
  if (!text.empty()) {
    page_.places.push_back(
        {element_, static_cast<uint32_t>(std::min(link_bytes_, text.size())),
         frame.block_tag, frame.quotes, std::exchange(by_image_, false)});
  }
  if (tables_.InTable()) page_.prose.AppendSpace();
  page_.prose.EndBlock(kind, kind == BlockKind::kHeading ? frame.level : 0);
  depth_ = link_bytes_ = code_bytes_ = line_begin_ = 0;
}

Page PageBuilder::Finish() && {
  EndBlock();
  ApplyNamedKinds(page_);
  return std::move(page_);
}

}  // namespace pith
