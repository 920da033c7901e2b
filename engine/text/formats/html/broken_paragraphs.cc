#include "engine/text/formats/html/broken_paragraphs.h"

#include <algorithm>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// Any other number is part of the sentence, and must not be dropped.
bool IsNumberAtPageBreak(const Prose& prose, size_t index) {
  const std::vector<Block>& blocks = prose.blocks();
  const std::string_view text = prose.TextOf(blocks[index]);
  if (text.size() > 4 || !std::ranges::all_of(text, IsAsciiDigit)) return false;
  const size_t begin = prose.SourceEnd(prose.TextOf(blocks[index - 1]));
  const size_t end = prose.SourceBegin(prose.TextOf(blocks[index + 1]));
  const std::string_view markup =
      prose.source().substr(begin, end - std::min(begin, end));
  return markup.contains("<hr") || markup.contains("<HR") ||
         markup.contains("page-break");
}

// The block in which the sentence of block `index` goes on, or 0.
size_t SequelOf(const Prose& prose, size_t index) {
  constexpr size_t kShortestLine = 60;
  const std::vector<Block>& blocks = prose.blocks();
  const std::string_view text = prose.TextOf(blocks[index]);
  if (blocks[index].kind != BlockKind::kParagraph ||
      text.size() < kShortestLine)
    return 0;
  size_t next = index + 1;
  next += next + 1 < blocks.size() && IsNumberAtPageBreak(prose, next);
  if (next == blocks.size() || blocks[next].kind != BlockKind::kParagraph)
    return 0;
  const std::string_view sequel = prose.TextOf(blocks[next]);
  const char32_t mark = FinalMark(text);
  return IsLower(CharacterAt(sequel, 0).code) && !IsAddress(sequel) &&
                 (IsWordCharacter(mark) || IsAnyOf(mark, U",-"))
             ? next
             : 0;
}

}  // namespace

void JoinBrokenParagraphs(Prose& prose) {
  const std::vector<Block>& blocks = prose.blocks();
  size_t first = 0;
  while (first < blocks.size() && SequelOf(prose, first) == 0) ++first;
  if (first == blocks.size()) return;

  Prose joined(prose.source());
  for (size_t i = 0; i < blocks.size();) {
    const std::string_view text = prose.TextOf(blocks[i]);
    joined.AppendPart(prose, text);
    if (const size_t sequel = SequelOf(prose, i); sequel > 0) {
      if (!text.ends_with('-')) joined.AppendSpace();
      i = sequel;
    } else {
      joined.EndBlock(blocks[i].kind, blocks[i].level);
      ++i;
    }
  }
  prose = std::move(joined);
}

}  // namespace pith
