// From the lines of a PDF file to its paragraphs, and what kind each is.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "client/files/pdf/page.h"
#include "engine/text/document.h"

namespace pith::client::pdf {

struct Paragraph {
  std::vector<const Line*> lines;  // Perhaps of several columns or pages.
  BlockKind kind = BlockKind::kParagraph;
  uint8_t level = 0;       // Of a heading.
  bool ends_full = false;  // Its last line reaches the edge of its column.
};

// The type that most of the text is set in.
struct BodyType {
  float size;
  float width;  // Of a line.
};

BodyType BodyTypeOf(std::span<const Page> pages);

// Takes pages in reading order. Each paragraph lies within one block, and all
// are kParagraph but for list items, tables and what recurs at the pages'
// edges.
std::vector<Paragraph> ParagraphsOf(std::span<const Page> pages, BodyType body);

// Tells prose from headings, captions, footnotes, references and labels.
void Classify(std::span<Paragraph> paragraphs, std::span<const Page> pages,
              BodyType body);

// Joins the parts of each paragraph that a column, a page or a figure cuts.
// What stood between them comes after it.
void JoinInterrupted(std::vector<Paragraph>& paragraphs);

// The bytes of the bullet at the start of a line and the space after it, or 0.
size_t BulletSize(std::string_view line);

}  // namespace pith::client::pdf
