#include "client/files/pdf/pdf.h"

#include <algorithm>
#include <vector>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/failure.h"
#include "client/files/converter.h"
#include "client/files/pdf/hyphens.h"
#include "client/files/pdf/page.h"
#include "client/files/pdf/paragraphs.h"
#include "client/html.h"
#include "engine/text/characters.h"

namespace pith::client {
namespace {

using pdf::Joint;
using pdf::Paragraph;

// A scanner may stamp each page, and a font without a map to Unicode gives
// private codes, control codes or mere punctuation.
void CheckLegible(std::span<const Paragraph> paragraphs, size_t pages) {
  size_t characters = 0;
  size_t letters = 0;
  size_t unknown = 0;
  for (const Paragraph& paragraph : paragraphs) {
    if (paragraph.kind == BlockKind::kOther && pages > 1) continue;
    for (const pdf::Line* line : paragraph.lines) {
      for (size_t at = 0; at < line->text.size();) {
        const auto [code, size] = CharacterAt(line->text, at);
        characters += !IsAnyOf(code, U" .-_");
        letters += IsWordCharacter(code);
        unknown += code == 0xFFFD || code - 0xE000 < 0x1900;
        at += size;
      }
    }
  }
  if (characters == 0) {
    throw Failure("the PDF has no text; if it is a scan, run OCR on it first");
  }
  if (unknown * 8 > characters || letters * 5 < characters * 3) {
    throw Failure(
        "the PDF's fonts do not say which letters they draw; run OCR on it "
        "first");
  }
}

std::string TagOf(const Paragraph& paragraph) {
  switch (paragraph.kind) {
    case BlockKind::kParagraph:
      return "p";
    case BlockKind::kListItem:
      return "li";
    case BlockKind::kHeading:
      return fmt::format("h{}", paragraph.level);
    case BlockKind::kCaption:
      return "figcaption";
    case BlockKind::kFootnote:
      return "p role=doc-footnote";
    case BlockKind::kReference:
      return "p role=doc-biblioentry";
    case BlockKind::kCode:
      return "pre";
    case BlockKind::kTableRow:
      return "table";
    default:
      return "footer";
  }
}

std::string RowOf(std::string_view cells, bool header) {
  const std::string tag = header ? "<th>" : "<td>";
  return "<tr>" + tag + absl::StrReplaceAll(EscapeHtml(cells), {{"\t", tag}}) +
         "</tr>";
}

// The largest heading of the first page, before any prose, is the title. What
// stands above it is the publisher's.
void FindTitle(std::span<Paragraph> paragraphs, float page_height) {
  Paragraph* title = nullptr;
  for (Paragraph& paragraph : paragraphs) {
    if (paragraph.lines[0]->page > 1) break;
    if (paragraph.kind == BlockKind::kHeading &&
        paragraph.lines[0]->box.top < 0.6F * page_height &&
        (title == nullptr ||
         paragraph.lines[0]->size > title->lines[0]->size)) {
      title = &paragraph;
    }
  }
  if (title == nullptr || title->level > 2) return;
  const std::span<Paragraph> above(paragraphs.data(), title);
  if (std::ranges::any_of(
          above, [](const Paragraph& one) { return one.lines.size() > 3; }))
    return;
  title->level = 1;
  for (Paragraph& paragraph : above) {
    if (paragraph.kind == BlockKind::kHeading)
      paragraph.kind = BlockKind::kOther;
  }
}

}  // namespace

std::string PdfWordsAsHtml(std::string_view tsv) {
  std::vector<pdf::Page> pages = pdf::ParsePages(tsv);
  for (pdf::Page& page : pages) {
    FindTables(page);
    SortIntoReadingOrder(page);
  }
  const pdf::BodyType body = pdf::BodyTypeOf(pages);
  std::vector<Paragraph> paragraphs = ParagraphsOf(pages, body);
  CheckLegible(paragraphs, pages.size());
  Classify(paragraphs, pages, body);
  FindTitle(paragraphs, pages[0].height);
  JoinInterrupted(paragraphs);

  const pdf::Hyphens hyphens(paragraphs);
  std::string html;
  int page = 1;
  for (const Paragraph& paragraph : paragraphs) {
    const std::string tag = TagOf(paragraph);
    html += fmt::format("<{}>", tag);
    for (size_t i = 0; i < paragraph.lines.size(); ++i) {
      // In a comment, it may stand within a word.
      for (; page < paragraph.lines[i]->page; ++page) html += "<!--\f-->";
      std::string_view text = paragraph.lines[i]->text;
      if (paragraph.kind == BlockKind::kTableRow) {
        html += RowOf(text, /*header=*/i == 0);
        continue;
      }
      const Joint joint =
          i + 1 < paragraph.lines.size()
              ? hyphens.Between(text, paragraph.lines[i + 1]->text)
              : Joint::kNothing;
      if (joint == Joint::kDropHyphen)
        text.remove_suffix(CharacterBefore(text, text.size()).size);
      if (i == 0 && paragraph.kind == BlockKind::kListItem)
        text.remove_prefix(pdf::BulletSize(text));
      html += EscapeHtml(text);
      if (joint == Joint::kSpace) html += '\n';
    }
    html += fmt::format("</{}>\n", tag.substr(0, tag.find(' ')));
  }
  return html + '\f';
}

std::string PdfAsHtml(std::string_view bytes) {
  return PdfWordsAsHtml(Convert(
      {"poppler-utils", {"pdftotext", "-enc", "UTF-8", "-tsv", "-", "-"}},
      bytes));
}

}  // namespace pith::client
