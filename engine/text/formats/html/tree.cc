#include "engine/text/formats/html/tree.h"

#include <array>
#include <utility>
#include <vector>

#include "engine/text/formats/html/page_builder.h"
#include "engine/text/formats/html/tags.h"
#include "engine/text/formats/html/tokenizer.h"

namespace pith {
namespace {

// Inline elements that are never closed are no nesting. Past this many, the
// innermost are closed.
constexpr size_t kMostInline = 256;

template <typename... Tags>
bool IsOneOf(Tag tag, Tags... tags) {
  return ((tag == tags) || ...);
}

class Tree {
 public:
  Tree(std::string_view source, Reading reading)
      : tokenizer_(source.substr(MarkSize(source))),
        builder_(source, reading),
        xml_(source.substr(MarkSize(source)).starts_with("<?xml")) {}

  absl::StatusOr<Page> Parse(const TextLimits& limits) && {
    while (true) {
      const HtmlToken token = tokenizer_.Next(open_.back().foreign);
      switch (token.type) {
        case HtmlToken::kText:
          builder_.AddText(token.text);
          break;
        case HtmlToken::kStartTag:
          Start(kTags.IndexOf(token.text), token);
          if (blocks_ > limits.max_nesting) return TooDeep(limits);
          break;
        case HtmlToken::kEndTag:
          End(kTags.IndexOf(token.text), token);
          break;
        case HtmlToken::kEnd:
          CloseFrom(1);
          return std::move(builder_).Finish();
      }
    }
  }

 private:
  struct Open {
    std::string_view name;  // Empty once it has ended around open blocks.
    Tag tag;
    bool foreign;
  };

  Tag Current() const { return open_.back().tag; }
  bool InForeign() const {
    return open_.back().foreign && !IsA(Current(), kHoldsHtml);
  }

  void Push(Tag tag, const HtmlToken& token, bool foreign = false) {
    if (open_.size() - blocks_ > kMostInline) {
      while (!IsA(Current(), kSpecial)) Pop();
    }
    open_.push_back({token.text, tag, foreign});
    ++counts_[tag];
    blocks_ += IsA(tag, kSpecial);
    builder_.Open(tag, token);
  }

  void Pop() {
    do {
      --counts_[Current()];
      blocks_ -= IsA(Current(), kSpecial);
      open_.pop_back();
      builder_.Close();
    } while (open_.back().name.empty());
  }

  // Closes the element at this depth and all within it. 0 stands for none.
  void CloseFrom(size_t depth) {
    while (depth != 0 && open_.size() > depth) Pop();
  }

  // The depth of the innermost element that is `wanted`, or 0 if one that
  // `bounds` the search comes first.
  template <typename Wanted, typename Bounds>
  size_t Find(Wanted wanted, Bounds bounds) const {
    for (size_t depth = open_.size() - 1; depth > 0; --depth) {
      if (wanted(open_[depth])) return depth;
      if (bounds(open_[depth])) break;
    }
    return 0;
  }

  template <typename... Tags>
  size_t InScope(Tag tag, Tags... further_bounds) const {
    if (counts_[tag] == 0) return 0;
    return Find([&](const Open& open) { return open.tag == tag; },
                [&](const Open& open) {
                  return IsA(open.tag, kScope) ||
                         ((open.tag == further_bounds) || ...);
                });
  }

  template <typename... Tags>
  size_t InTable(Tags... tags) const {
    if (counts_["table"_tag] == 0) return 0;
    return Find([&](const Open& open) { return IsOneOf(open.tag, tags...); },
                [](const Open& open) {
                  return IsOneOf(open.tag, "table"_tag, "template"_tag);
                });
  }

  void EndItem(Tag first, Tag second) {
    if (counts_[first] + counts_[second] == 0) return;
    CloseFrom(
        Find([&](const Open& open) { return IsOneOf(open.tag, first, second); },
             [](const Open& open) {
               return IsA(open.tag, kSpecial) &&
                      !IsOneOf(open.tag, "address"_tag, "div"_tag, "p"_tag);
             }));
  }

  // Ends a form or a formatting element, and leaves the blocks within it open.
  void EndAlone(Tag tag) {
    const size_t depth = InScope(tag);
    if (depth == 0) return;
    if (tag == "form"_tag && Current() == "p"_tag) Pop();
    if (Find([](const Open& open) { return IsA(open.tag, kSpecial); },
             [](const Open&) { return false; }) <= depth) {
      return CloseFrom(depth);
    }
    --counts_[tag];
    ++counts_[kOtherTag];
    blocks_ -= IsA(tag, kSpecial);
    open_[depth] = {.tag = kOtherTag};
    builder_.EndAround(depth);
  }

  // Returns false outside a table, where the standard ignores the tag.
  bool MakeRoomInTable(Tag tag) {
    const bool cell = IsOneOf(tag, "td"_tag, "th"_tag);
    const size_t parent =
        cell || tag == "tr"_tag
            ? InTable("table"_tag, "tbody"_tag, "thead"_tag, "tfoot"_tag,
                      cell ? "tr"_tag : "table"_tag)
            : InTable("table"_tag);
    if (parent == 0) return false;
    CloseFrom(parent + 1);
    if (cell && Current() != "tr"_tag) Push("tr"_tag, {.text = "tr"});
    return true;
  }

  // Closes what the tag implies the end of. Returns false if it is ignored.
  bool MakeRoom(Tag tag) {
    switch (tag) {
      case "html"_tag:
      case "head"_tag:
      case "body"_tag:
        return false;
      case "form"_tag:
        if (counts_[tag] > 0) return false;
        break;
      case "a"_tag:
        EndAlone(tag);
        break;
      case "li"_tag:
        EndItem(tag, tag);
        break;
      case "dd"_tag:
      case "dt"_tag:
        EndItem("dd"_tag, "dt"_tag);
        break;
      case "button"_tag:
        CloseFrom(InScope(tag));
        break;
      case "select"_tag:
      case "input"_tag:
      case "textarea"_tag:
        CloseFrom(InScope("select"_tag));
        break;
      case "rb"_tag:
      case "rp"_tag:
      case "rt"_tag:
        if (IsOneOf(Current(), "rb"_tag, "rp"_tag, "rt"_tag)) Pop();
        break;
      case "table"_tag:
        CloseFrom(InScope(tag));
        break;
      default:
        break;
    }
    if (IsA(tag, kTablePart)) return MakeRoomInTable(tag);
    if (IsA(tag, kClosesP)) CloseFrom(InScope("p"_tag, "button"_tag));
    if (IsA(tag, kHeadingTag) && IsA(Current(), kHeadingTag)) Pop();
    return true;
  }

  void Start(Tag tag, const HtmlToken& token) {
    while (InForeign() && IsA(tag, kLeavesForeign)) Pop();
    if (InForeign() || IsOneOf(tag, "svg"_tag, "math"_tag)) {
      // There, "td" is only a name.
      Push(IsA(tag, kBlockTag) ? kOtherTag : tag, token, /*foreign=*/true);
      if (token.self_closing) Pop();
    } else if (!MakeRoom(tag)) {
      if (IsA(tag, kBlockTag)) builder_.AddSpace();
    } else if (IsA(tag, kVoid) || (xml_ && token.self_closing)) {
      builder_.AddEmpty(tag, token);
    } else if (IsA(tag, kRawText) && IsA(tag, kUnshown)) {
      builder_.AddUnshown(tag, tokenizer_.RawText(token.text));
    } else {
      Push(tag, token);
      if (IsA(tag, kRawText)) builder_.AddText(tokenizer_.RawText(token.text));
    }
  }

  void End(Tag tag, const HtmlToken& token) {
    const auto named = [&](const Open& open) {
      return open.tag != kOtherTag ? open.tag == tag
                                   : IsNamed(open.name, token.text);
    };
    if (open_.size() > 1 && named(open_.back())) return Pop();
    if (open_.back().foreign) {
      const size_t depth =
          Find(named, [](const Open& open) { return !open.foreign; });
      if (depth != 0) return CloseFrom(depth);
    }
    if (tag == "br"_tag) {
      builder_.AddEmpty(tag, token);
    } else if (tag == "p"_tag) {
      const size_t depth = InScope(tag, "button"_tag);
      depth == 0 ? builder_.AddEmpty(tag, token) : CloseFrom(depth);
    } else if (IsA(tag, kHeadingTag)) {
      CloseFrom(
          Find([](const Open& open) { return IsA(open.tag, kHeadingTag); },
               [](const Open& open) { return IsA(open.tag, kScope); }));
    } else if (counts_[tag] == 0) {
      return;
    } else if (IsA(tag, kTablePart) || tag == "table"_tag) {
      CloseFrom(InTable(tag));
    } else if (tag == "li"_tag) {
      CloseFrom(InScope(tag, "ol"_tag, "ul"_tag));
    } else if (IsA(tag, kFormatting) || tag == "form"_tag) {
      EndAlone(tag);
    } else if (tag == "template"_tag) {
      CloseFrom(Find(named, [](const Open&) { return false; }));
    } else if (IsA(tag, kSpecial)) {
      CloseFrom(InScope(tag));
    } else {
      CloseFrom(Find(named,
                     [](const Open& open) { return IsA(open.tag, kSpecial); }));
    }
  }

  HtmlTokenizer tokenizer_;
  PageBuilder builder_;
  bool xml_;  // XHTML, where any element may close itself.
  std::vector<Open> open_ = {{"html", "html"_tag, false}};
  std::array<uint32_t, kOtherTag + 1> counts_ = {};  // Of open_, by tag.
  size_t blocks_ = 0;  // The special ones among them, after the first.
};

}  // namespace

absl::StatusOr<Page> ParsePage(std::string_view source, Reading reading,
                               const TextLimits& limits) {
  return Tree(source, reading).Parse(limits);
}

}  // namespace pith
