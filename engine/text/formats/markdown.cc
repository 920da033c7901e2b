// Reads Markdown, in GitHub's dialect, with md4c.

#include <algorithm>
#include <functional>
#include <new>
#include <utility>
#include <vector>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <md4c.h>

#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/html/article.h"
#include "engine/text/formats/html/entity.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// The steps that md4c may take for each byte, and for any text.
constexpr size_t kMostWork = 16;
constexpr size_t kLeastWork = 1 << 24;

// About how deep the line lies, by the markers and the indent that it has.
size_t DepthOf(const Line& line) {
  size_t depth = 0;
  for (size_t i = 0;
       i < line.text.size() && IsAnyOf(line.text[i], U" \t>-+*.)0123456789");
       ++i) {
    depth +=
        line.text[i] == '>' || (IsAnyOf(line.text[i], U"-+*.)") &&
                                IsSpace(CharacterAt(line.text, i + 1).code));
  }
  return depth == 0 ? 0 : depth + line.indent / 2;
}

// md4c reads all the blocks before it reports any, passing over every open one
// at each blank line, and keeps 60 bytes for each mark in a paragraph.
absl::Status CheckShape(std::string_view text, const TextLimits& limits) {
  size_t depth = 0;
  size_t passes = 0;
  size_t markers = 0;
  const char* paragraph = text.data();
  for (LineReader lines(text);;) {
    const char* last_end = lines.rest().data();
    const auto line = lines.Next();
    passes +=
        depth * std::count(last_end,
                           line ? line->text.data() : text.data() + text.size(),
                           '\n');
    if (passes > kMostWork * text.size() + kLeastWork) return TooDeep(limits);
    if (!line) return absl::OkStatus();
    const size_t own_depth = DepthOf(*line);
    markers += own_depth;
    if (markers > limits.max_sentences + kLeastWork) {
      return TooManySentences(limits);
    }
    depth =
        std::max(own_depth, line->indent == 0 && line->after_blank ? 0 : depth);
    if (depth > limits.max_nesting) return TooDeep(limits);
    if (line->after_blank) paragraph = line->text.data();
    if (const size_t bytes = lines.rest().data() - paragraph;
        bytes > limits.max_html) {
      return absl::InvalidArgumentError(fmt::format(
          "the Markdown has {} bytes without a blank line, more than the limit "
          "of {} ({}); send it with the format text",
          bytes, limits.max_html, limits.name_of("max_html")));
    }
  }
}

class MarkdownReader {
 public:
  MarkdownReader(std::string_view source, const TextLimits& limits)
      : source_(source), limits_(limits), prose_(source) {}

  absl::StatusOr<Prose> Read() && {
    const std::string_view body = source_.substr(ReadFrontMatter());
    const MD_PARSER parser = {
        .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS,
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
        if (!title.empty()) AppendAsWritten(title);
        prose_.EndBlock(BlockKind::kHeading);
        return source_.size() - lines.rest().size();
      }
      if (sign != kNone && line->indent == 0 &&
          Trim(line->text.substr(0, sign)) == "title") {
        title = line->text.substr(sign + 1);
      }
    }
    return begin;
  }

  void AppendAsWritten(std::string_view text) {
    const size_t begin = text.data() - source_.data();
    prose_.Append(text, begin, begin + text.size());
  }

  void EndBlock() {
    const std::string_view text = prose_.pending();
    BlockKind kind = kinds_.back();
    // Text that was pasted from a page may have a no-break space after "#".
    if (text.starts_with('#') && text.substr(0, 8).find("#\u00A0") != kNone) {
      kind = BlockKind::kHeading;
    }
    if (kind != BlockKind::kHeading && IsLinks(text, link_bytes_)) {
      kind = BlockKind::kOther;
    }
    prose_.EndBlock(kind);
    link_bytes_ = 0;
    if (prose_.blocks().size() > limits_.max_sentences) {
      status_ = TooManySentences(limits_);
    }
  }

  void EnterBlock(MD_BLOCKTYPE type, void* detail) {
    EndBlock();
    BlockKind kind = kinds_.back();
    if (type == MD_BLOCK_LI) kind = BlockKind::kListItem;
    if (type == MD_BLOCK_H) kind = BlockKind::kHeading;
    if (type == MD_BLOCK_CODE || type == MD_BLOCK_TABLE) {
      kind = BlockKind::kOther;
    }
    kinds_.push_back(kind);
    in_html_ = type == MD_BLOCK_HTML;

    // md4c fills each short row out to the width of the header.
    const bool too_wide =
        type == MD_BLOCK_TABLE &&
        static_cast<MD_BLOCK_TABLE_DETAIL*>(detail)->col_count >
            limits_.max_nesting;
    if (too_wide || kinds_.size() > 2 * limits_.max_nesting + 3) {
      status_ = TooDeep(limits_);
    }
  }

  void LeaveBlock(MD_BLOCKTYPE type, void* /*detail*/) {
    if (type == MD_BLOCK_HTML) status_ = AddHtml(std::exchange(html_, {}));
    EndBlock();
    kinds_.pop_back();
    in_html_ = false;
  }

  // md4c reads a reference's target anew at each link to it.
  void Follow(const MD_ATTRIBUTE& target, const MD_ATTRIBUTE& title) {
    target_bytes_ += target.size + title.size;
    if (target_bytes_ <= kMostWork * source_.size() + kLeastWork) return;
    status_ = absl::InvalidArgumentError(fmt::format(
        "the Markdown's links expand past the limit of {} times its size; send "
        "it with the format text",
        kMostWork));
  }

  void EnterSpan(MD_SPANTYPE type, void* detail) {
    if (type == MD_SPAN_A) {
      const auto& link = *static_cast<MD_SPAN_A_DETAIL*>(detail);
      Follow(link.href, link.title);
      ++links_;
    } else if (type == MD_SPAN_IMG) {
      const auto& image = *static_cast<MD_SPAN_IMG_DETAIL*>(detail);
      Follow(image.src, image.title);
      ++images_;
    }
  }

  void LeaveSpan(MD_SPANTYPE type, void* /*detail*/) {
    links_ -= type == MD_SPAN_A;
    images_ -= type == MD_SPAN_IMG;
  }

  void AddText(MD_TEXTTYPE type, std::string_view text) {
    if (images_ > 0) return;
    // md4c makes up line breaks and indents, and points at all else in place.
    const bool in_place =
        std::less_equal()(source_.data(), text.data()) &&
        std::less()(text.data(), source_.data() + source_.size());
    if (type == MD_TEXT_HTML) {
      if (in_place) AddTag(text);
    } else if (!in_place) {
      prose_.AppendSpace();
    } else if (type == MD_TEXT_ENTITY) {
      const size_t begin = text.data() - source_.data();
      prose_.Append(DecodeEntity(text), begin, begin + text.size());
    } else {
      AppendAsWritten(text);
      if (links_ > 0) link_bytes_ += text.size();
    }
  }

  void AddTag(std::string_view text) {
    if (in_html_) {
      html_ = {html_.empty() ? text.data() : html_.data(),
               text.data() + text.size()};
    } else if (absl::StartsWithIgnoreCase({text.data(), text.size()}, "<br")) {
      prose_.AppendSpace();
    }
  }

  absl::Status AddHtml(std::string_view html) {
    // Starting a parser costs more than a lone tag could yield.
    constexpr size_t kLeastBytes = 16;
    if (html.size() < kLeastBytes) return absl::OkStatus();
    html_bytes_ += html.size();
    if (html_bytes_ > limits_.max_html) {
      return TooLarge("HTML", html_bytes_, limits_.max_html,
                      limits_.name_of("max_html"));
    }
    PITH_ASSIGN_OR_RETURN(const Prose part, ReadHtml(html, limits_));
    prose_.AppendBlocks(part);
    return absl::OkStatus();
  }

  std::string_view source_;
  const TextLimits& limits_;
  Prose prose_;
  absl::Status status_;
  std::vector<BlockKind> kinds_ = {BlockKind::kParagraph};  // Of open blocks.

  int links_ = 0;  // Open ones.
  int images_ = 0;
  size_t link_bytes_ = 0;
  bool in_html_ = false;
  std::string_view html_;  // The open block of HTML, so far.
  size_t html_bytes_ = 0;
  size_t target_bytes_ = 0;
};

}  // namespace

absl::StatusOr<Prose> ReadMarkdown(std::string_view text,
                                   const TextLimits& limits) {
  PITH_RETURN_IF_ERROR(CheckShape(text, limits));
  return MarkdownReader(text, limits).Read();
}

}  // namespace pith
