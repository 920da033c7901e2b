// Tells the kinds of a PDF file's paragraphs by their words, sizes and places.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "client/files/pdf/paragraphs.h"
#include "engine/text/characters.h"
#include "engine/text/formats/apparatus.h"
#include "engine/text/formats/headings.h"
#include "engine/text/formats/lines.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/words/words.h"

namespace pith::client::pdf {
namespace {

// What a paragraph is like by itself.
struct Looks {
  std::string text;
  float size = 0;  // Over the body's.
  size_t words = 0;
  size_t spelled = 0;   // Of two letters or more, or of an unspaced script.
  size_t capitals = 0;  // Those that start with one.
  bool stopped = false;
  // Set like running text, and rich in numbers. No formula, and no table.
  bool figured = false;
  bool prose = false;
};

// With a capital and then a small letter, as a sentence does.
bool OpensWithWord(std::string_view text) {
  const auto [first, size] = CharacterAt(text, 0);
  return IsUpper(first) && IsLower(CharacterAt(text, size).code);
}

Looks LooksOf(const Paragraph& paragraph, BodyType body) {
  Looks looks{.size = paragraph.lines[0]->size / body.size};
  for (const Line* line : paragraph.lines) {
    looks.text.append(looks.text.empty() ? "" : " ").append(line->text);
  }
  size_t numbers = 0;
  for (const std::string_view word : WordsOf(looks.text)) {
    const auto [first, size] = CharacterAt(word, 0);
    const bool spelled =
        IsLetter(first) && (word.size() > size || first > 0x3000);
    ++looks.words;
    numbers += IsDigit(first);
    looks.spelled += spelled;
    looks.capitals += spelled && IsUpper(first);
  }
  const char32_t mark = FinalMark(looks.text);
  looks.stopped = IsStop(mark);
  const size_t small = looks.spelled - looks.capitals;
  const bool in_body = 0.9F < looks.size && looks.size < 1.1F;
  if (looks.stopped || IsAnyOf(mark, U":;,：，")) {
    looks.prose = looks.spelled * 3 >= looks.words &&
                  looks.spelled >= (in_body ? 1 : 3) &&
                  (looks.stopped || small >= 1);
  } else {
    const bool running = looks.spelled >= 4 * paragraph.lines.size() &&
                         looks.spelled * 2 >= looks.words;
    const bool fills_column =
        in_body && paragraph.ends_full && looks.spelled * 3 >= looks.words;
    looks.prose = small * 3 >= looks.spelled &&
                  ((running && looks.spelled >= 12) || fills_column);
  }
  looks.prose |= in_body &&
                 (paragraph.lines.size() > 1 || paragraph.ends_full) &&
                 small >= 2 && HasInnerStop(looks.text);
  looks.figured = in_body && numbers * 3 >= looks.words &&
                  (numbers + looks.spelled) * 2 >= looks.words &&
                  std::ranges::none_of(paragraph.lines, &Line::has_gap);
  looks.prose |= looks.figured && OpensWithWord(looks.text) &&
                 (looks.stopped ? small >= 2 : paragraph.ends_full);
  return looks;
}

// The rest of a sentence that broke off is prose too, though it may be a mere
// word or number.
std::vector<Looks> LooksOfAll(std::span<const Paragraph> paragraphs,
                              BodyType body) {
  std::vector<Looks> all;
  float open_size = 0;  // Of the prose whose last sentence has not ended.
  for (const Paragraph& paragraph : paragraphs) {
    Looks& looks = all.emplace_back(LooksOf(paragraph, body));
    const bool like_open = std::abs(looks.size - open_size) < 0.03F &&
                           paragraph.kind != BlockKind::kOther;
    looks.prose |=
        like_open &&
        (looks.stopped ||
         ((looks.figured || looks.spelled * 3 > looks.words * 2) &&
          HasInnerStop(looks.text)) ||
         (paragraph.ends_full &&
          (looks.spelled > looks.capitals || looks.figured)) ||
         (IsLower(FirstLetter(looks.text)) && looks.spelled * 2 > looks.words));
    if (looks.prose && (like_open || open_size == 0))
      open_size = !looks.stopped && paragraph.ends_full ? looks.size : 0;
  }
  return all;
}

bool IsCode(const Paragraph& paragraph, const Looks& looks) {
  const size_t marked =
      std::ranges::count_if(paragraph.lines, [](const Line* line) {
        const std::string_view text = line->text;
        return text.ends_with('{') || text.ends_with('}') ||
               text.ends_with(");") || text.starts_with("#include");
      });
  return marked * 2 >= paragraph.lines.size() && marked > 0 && !looks.stopped;
}

// A figure or a listing may be in a font that does not say what it draws. An
// unknown glyph at the very start may be just a bullet.
bool IsIllegible(const Looks& looks) {
  size_t unknown = 0;
  for (size_t at = 0;
       (at = looks.text.find("\uFFFD", at + 1)) != std::string::npos;)
    ++unknown;
  return unknown * 3 > looks.words;
}

// From 1, or 0 for what is no heading. `before_prose` if a paragraph follows.
uint8_t HeadingLevel(const Paragraph& paragraph, const Looks& looks,
                     bool before_prose) {
  const std::string_view text = looks.text;
  const bool large = looks.size > 1.15F;
  if (looks.words > (large ? 25 : 14) || looks.spelled == 0 ||
      paragraph.lines.size() > 3 || IsLower(FirstLetter(text)) ||
      IsAnyOf(FinalMark(text), U",;-")) {
    return 0;
  }
  const uint8_t numbered = LevelOfNumbering(text);
  const bool worded = looks.spelled * 2 + numbered >= looks.words;
  if (IsReferencesHeading(text)) return 2;
  if (!worded || looks.size < 0.88F || FinalMark(text) == '.' ||
      FinalMark(text) == U'。')
    return 0;
  // Not "3.5 million people".
  const bool titled = !IsLower(FirstLetter(text.substr(text.find(' ') + 1)));
  if (numbered > 0 && before_prose && (titled || large) &&
      (large || !looks.prose || looks.words <= 8))
    return std::min(numbered + 1, 6);
  if (large && !looks.stopped)
    return looks.size > 1.4F || paragraph.lines[0]->page == 1 ? 2 : 3;
  return before_prose && !looks.prose && paragraph.lines.size() == 1 ? 4 : 0;
}

// Whether it is in small type under all the running text of its column.
bool IsAtFoot(const Paragraph& paragraph, const Page& page, BodyType body) {
  constexpr size_t kMostBlocks = 500;  // More would take long.
  const Box& box = paragraph.lines[0]->box;
  if (box.top < page.height / 2 || page.blocks.size() > kMostBlocks)
    return false;
  bool under_body = false;
  for (const Block& block : page.blocks) {
    for (const Line* line : {&block.lines.front(), &block.lines.back()}) {
      if (line->size < 0.95F * body.size ||
          line->box.width() < 10 * line->size || line->box.right < box.left ||
          line->box.left > box.right) {
        continue;
      }
      if (line->box.top > box.top && line->box.top < 0.9F * page.height)
        return false;
      under_body = true;
    }
  }
  return under_body;
}

bool StartsWithNoteMark(std::string_view text) {
  const char32_t first = CharacterAt(text, 0).code;
  return IsAsciiDigit(first) || IsAnyOf(first, U"*∗†‡§¶¹²³⁴⁵⁶⁷⁸⁹");
}

// The list ends at a heading as large as its own, or where prose goes on.
void MarkReferences(std::span<Paragraph> paragraphs,
                    std::span<const Looks> looks) {
  constexpr size_t kLongestGap = 600;  // Bytes without a citation.
  size_t end = 1;
  size_t gap = 0;
  for (size_t i = 1; i < paragraphs.size() && gap <= kLongestGap; ++i) {
    if (paragraphs[i].kind == BlockKind::kHeading &&
        !LooksLikeCitation(looks[i].text) &&
        looks[i].size > 0.97F * looks[0].size &&
        looks[i].size > 1.03F * looks[1].size) {
      break;
    }
    if (paragraphs[i].kind == BlockKind::kOther && !looks[i].prose) continue;
    gap += looks[i].text.size();
    if (LooksLikeCitation(looks[i].text)) {
      end = i + 1;
      gap = 0;
    }
  }
  // The last entry may go on after its year.
  while (end > 1 && end < paragraphs.size() &&
         paragraphs[end].kind != BlockKind::kHeading &&
         looks[end].text.size() < kLongestGap / 2 &&
         paragraphs[end].lines[0]->page == paragraphs[end - 1].lines[0]->page &&
         paragraphs[end].lines[0]->box.top -
                 paragraphs[end - 1].lines.back()->box.bottom <
             paragraphs[end].lines[0]->size / 2) {
    ++end;
  }
  for (Paragraph& entry : paragraphs.subspan(1, end - 1)) {
    if (entry.kind != BlockKind::kOther) entry.kind = BlockKind::kReference;
  }
}

}  // namespace

void Classify(std::span<Paragraph> paragraphs, std::span<const Page> pages,
              BodyType body) {
  const std::vector<Looks> looks = LooksOfAll(paragraphs, body);
  size_t bytes = 0;
  size_t prose_bytes = 0;
  for (const Looks& one : looks) {
    bytes += one.text.size();
    prose_bytes += one.prose ? one.text.size() : 0;
  }
  // Slides and forms have few sentences, so their phrases must serve.
  const bool has_sentences = prose_bytes * 3 >= bytes;
  const auto is_prose = [&](size_t i) {
    return i < looks.size() && looks[i].prose;
  };
  for (size_t i = 0; i < paragraphs.size(); ++i) {
    Paragraph& paragraph = paragraphs[i];
    const std::string_view text = looks[i].text;
    const Line& first = *paragraph.lines[0];
    if (IsIllegible(looks[i])) paragraph.kind = BlockKind::kOther;
    if (paragraph.kind != BlockKind::kParagraph) continue;
    const bool noted =
        StartsWithNoteMark(text) || IsAddress(text) ||
        (first.page == 1 && pages.size() > 1) ||
        (i > 0 && paragraphs[i - 1].kind == BlockKind::kFootnote);
    const bool before_prose =
        has_sentences &&
        (is_prose(i + 1) || (LevelOfNumbering(text) > 0 && is_prose(i + 2)));
    // A chart has large labels too, and a running foot may look like a heading.
    const bool may_head =
        first.box.top < 0.92F * pages[first.page - 1].height &&
        (!has_sentences || first.page == 1 || is_prose(i + 1) ||
         is_prose(i + 2) || is_prose(i + 3) || LevelOfNumbering(text) > 0 ||
         IsReferencesHeading(text));
    if (IsContentsRow(paragraph.lines.back()->text)) {
      paragraph.kind = BlockKind::kOther;
      continue;
    }
    if (StartsCaption(text)) {
      paragraph.kind = BlockKind::kCaption;
    } else if (looks[i].size < 0.94F && noted &&
               IsAtFoot(paragraph, pages[first.page - 1], body)) {
      paragraph.kind = BlockKind::kFootnote;
    } else if (IsCode(paragraph, looks[i])) {
      paragraph.kind = BlockKind::kCode;
    } else if (const uint8_t level =
                   HeadingLevel(paragraph, looks[i], before_prose);
               level > 0 && may_head) {
      paragraph.level = level;
      paragraph.kind = BlockKind::kHeading;
    } else if (has_sentences && !looks[i].prose) {
      paragraph.kind = BlockKind::kOther;
    }
  }
  for (size_t i = 0; i + 1 < paragraphs.size(); ++i) {
    if (paragraphs[i].kind == BlockKind::kHeading &&
        IsReferencesHeading(looks[i].text)) {
      MarkReferences(paragraphs.subspan(i), std::span(looks).subspan(i));
    }
  }
}

}  // namespace pith::client::pdf
