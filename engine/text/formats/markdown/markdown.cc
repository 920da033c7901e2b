// Reads Markdown, in GitHub's dialect, with md4c.

#include <algorithm>
#include <functional>
#include <new>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <md4c.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/html/tags.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/markdown/shape.h"
#include "engine/text/formats/markdown/writer.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

class MarkdownReader {
 public:
  MarkdownReader(std::string_view source, const TextLimits& limits)
      : source_(source), limits_(limits), prose_(source) {}

  absl::StatusOr<Prose> Read() && {
    const std::string_view body = source_.substr(ReadFrontMatter());
    const MD_PARSER parser = {
        .flags = MD_FLAG_TASKLISTS,
        .enter_block = Callback<&MarkdownReader::EnterBlock>,
        .leave_block = Callback<&MarkdownReader::LeaveBlock>,
        .enter_span = Callback<&MarkdownReader::EnterSpan>,
        .leave_span = Callback<&MarkdownReader::LeaveSpan>,
        .text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size,
                   void* self) {
          return Callback<&MarkdownReader::AddText>(
              type, std::string_view(text, size), self);
        }};
    const int failed = md_parse(body.data(), body.size(), &parser, this);
    PITH_RETURN_IF_ERROR(status_);
    if (failed != 0) throw std::bad_alloc();
    FindUnmarkedHeadings(prose_);
    return std::move(prose_);
  }

 private:
  // Stops md4c on a failure, since no exception may pass through it.
  template <auto kMethod, typename Type, typename Detail>
  static int Callback(Type type, Detail detail, void* self) try {
    auto& reader = *static_cast<MarkdownReader*>(self);
    if (reader.status_.ok()) (reader.*kMethod)(type, detail);
    return reader.status_.ok() ? 0 : -1;
  } catch (const std::bad_alloc&) {
    return -1;
  }

  // Makes a heading of its title, and returns where it ends.
  size_t ReadFrontMatter() {
    const size_t begin = MarkSize(source_);
    LineReader lines(source_.substr(begin));
    const auto fence = lines.Next();
    if (!fence || (fence->text != "---" && fence->text != "+++")) return begin;
    std::string_view title;
    for (bool first = true; const auto line = lines.Next(); first = false) {
      const size_t sign = line->text.find_first_of(":=");
      if (first &&
          (line->after_blank || (sign == kNone && line->text[0] != '#'))) {
        break;
      }
      if (line->text == fence->text || line->text == "...") {
        AddTitle(Trim(title));
        return source_.size() - lines.rest().size();
      }
      if (sign != kNone && line->indent == 0 &&
          Trim(line->text.substr(0, sign)) == "title") {
        title = line->text.substr(sign + 1);
      }
    }
    return begin;
  }

  void AddTitle(std::string_view title) {
    if (title.size() > 1 && IsAnyOf(title[0], U"\"'") &&
        title[0] == title.back()) {
      title = title.substr(1, title.size() - 2);
    }
    if (title.empty()) return;
    const size_t begin = title.data() - source_.data();
    prose_.Append(title, begin, begin + title.size());
    prose_.EndBlock(BlockKind::kHeading, 1);
  }

  // No tag that was left open lasts past its block.
  void StartBlock(uint8_t level = 0) {
    writer_.StartBlock(kinds_.back(), level);
    style_ = {};
    if (prose_.blocks().size() > limits_.max_sentences) {
      status_ = TooManySentences(limits_);
    }
  }

  void EnterBlock(MD_BLOCKTYPE type, void* detail) {
    kinds_.push_back(type == MD_BLOCK_LI     ? BlockKind::kListItem
                     : type == MD_BLOCK_H    ? BlockKind::kHeading
                     : type == MD_BLOCK_CODE ? BlockKind::kCode
                                             : kinds_.back());
    StartBlock(type == MD_BLOCK_H
                   ? static_cast<MD_BLOCK_H_DETAIL*>(detail)->level
                   : 0);
    in_html_ = type == MD_BLOCK_HTML;
    if (kinds_.size() > 2 * limits_.max_nesting + 3) status_ = TooDeep(limits_);
  }

  void LeaveBlock(MD_BLOCKTYPE type, void* /*detail*/) {
    if (type == MD_BLOCK_HTML) status_ = AddHtml(std::exchange(html_, {}));
    kinds_.pop_back();
    StartBlock();
    in_html_ = false;
  }

  // md4c reads a reference's target anew at each link to it.
  void Follow(const MD_ATTRIBUTE& target, const MD_ATTRIBUTE& title) {
    target_bytes_ += target.size + title.size;
    if (target_bytes_ <= MostMarkdownWork(source_.size())) return;
    status_ = absl::InvalidArgumentError(fmt::format(
        "the Markdown's links expand past the limit of {} times its size; send "
        "it with the format text",
        kMostMarkdownWork));
  }

  void EnterSpan(MD_SPANTYPE type, void* detail) {
    if (type == MD_SPAN_A) {
      const auto& link = *static_cast<MD_SPAN_A_DETAIL*>(detail);
      Follow(link.href, link.title);
    } else if (type == MD_SPAN_IMG) {
      const auto& image = *static_cast<MD_SPAN_IMG_DETAIL*>(detail);
      Follow(image.src, image.title);
    }
    CountSpan(type, 1);
  }

  void LeaveSpan(MD_SPANTYPE type, void* /*detail*/) { CountSpan(type, -1); }

  void CountSpan(MD_SPANTYPE type, int step) {
    if (type == MD_SPAN_A) style_.links += step;
    if (type == MD_SPAN_IMG) style_.hidden += step;
    if (type == MD_SPAN_CODE) style_.code += step;
  }

  void AddText(MD_TEXTTYPE type, std::string_view text) {
    // md4c makes up line breaks and indents, and points at all else in place.
    const bool in_place =
        std::less_equal()(source_.data(), text.data()) &&
        std::less()(text.data(), source_.data() + source_.size());
    if (type == MD_TEXT_HTML) {
      if (in_place) AddTag(text);
    } else if (kinds_.back() == BlockKind::kCode) {
      in_place ? writer_.AddCode(text) : writer_.AddCodeSpace(text);
    } else if (!in_place) {
      writer_.AddSpace();
    } else if (type == MD_TEXT_ENTITY) {
      writer_.AddEntity(text, style_);
    } else {
      writer_.AddText(text, style_);
    }
  }

  void AddTag(std::string_view text) {
    if (in_html_) {
      html_ = {html_.empty() ? text.data() : html_.data(),
               text.data() + text.size()};
      return;
    }
    if (!text.starts_with('<')) return;
    const bool ends = text.starts_with("</");
    text.remove_prefix(1 + ends);
    const Tag tag = kTags.IndexOf(text.substr(0, text.find_first_of(" \t/>")));
    const auto count = [&](int& open) {
      open = std::max(open + (ends ? -1 : 1), 0);
    };
    if (tag == "sup"_tag) count(style_.raised);
    if (tag == "sub"_tag) count(style_.lowered);
    if (IsA(tag, kStruck)) count(style_.hidden);
    if (tag == "br"_tag || tag == "img"_tag || IsA(tag, kBlockTag))
      writer_.AddSpace();
  }

  absl::Status AddHtml(std::string_view html) {
    html_bytes_ += html.size();
    if (html_bytes_ > limits_.max_html) {
      return TooLarge("HTML", html_bytes_, limits_.max_html,
                      limits_.name_of("max_html"));
    }
    if (html.empty()) return absl::OkStatus();
    PITH_ASSIGN_OR_RETURN(const Prose part, ReadHtml(html, limits_));
    prose_.AppendBlocks(part);
    return absl::OkStatus();
  }

  std::string_view source_;
  const TextLimits& limits_;
  Prose prose_;
  MarkdownWriter writer_{source_, prose_};
  absl::Status status_;
  std::vector<BlockKind> kinds_ = {BlockKind::kParagraph};  // Of open blocks.
  MarkdownWriter::Style style_;
  bool in_html_ = false;
  std::string_view html_;  // The open block of HTML, so far.
  size_t html_bytes_ = 0;
  size_t target_bytes_ = 0;
};

}  // namespace

absl::StatusOr<Prose> ReadMarkdown(std::string_view text,
                                   const TextLimits& limits) {
  PITH_RETURN_IF_ERROR(CheckMarkdownShape(text, limits));
  return MarkdownReader(text, limits).Read();
}

}  // namespace pith
