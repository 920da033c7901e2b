#include "client/files/pdf/page.h"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "client/files/pdf/letters.h"
#include "engine/text/characters.h"

namespace pith::client::pdf {
namespace {

enum Level { kPage = 1, kBlock = 3, kLine = 4, kWord = 5 };

struct Word {
  int level;
  Box box;
  std::string_view text;
};

using Words = std::vector<Word>;   // Of a line.
using Lines = std::vector<Words>;  // Of a block.

// The columns are: level, five counters, left, top, width, height, confidence
// and text.
std::optional<Word> ParseRow(std::string_view row) {
  constexpr float kFarthest = 1e6;
  std::array<float, 11> numbers{};
  for (size_t column = 0; column < numbers.size(); ++column) {
    const size_t tab = row.find('\t');
    if (tab == row.npos) return std::nullopt;
    if (column == 0 || column >= 6) {
      std::from_chars(row.data(), row.data() + tab, numbers[column]);
    }
    if (!(std::abs(numbers[column]) < kFarthest)) return std::nullopt;
    row.remove_prefix(tab + 1);
  }
  const float left = numbers[6];
  const float top = numbers[7];
  return Word{
      static_cast<int>(numbers[0]),
      {left, top, left + std::abs(numbers[8]), top + std::abs(numbers[9])},
      row.substr(0, ValidPrefix(row))};
}

Box BoxOf(const Words& words) {
  Box box = words[0].box;
  for (const Word& word : words) box = box.With(word.box);
  return box;
}

bool IsRotated(const Words& words) {
  const Box box = BoxOf(words);
  return box.height() > 2 * box.width() &&
         (words.size() > 1 || CountCharacters(words[0].text) > 3);
}

// Poppler parts a line at a wide gap, and sometimes at a superscript.
void JoinLevelLines(Lines& lines) {
  Lines joined;
  Box last{};
  for (Words& line : lines) {
    if (line.empty()) continue;
    const Box box = BoxOf(line);
    if (!joined.empty() && AreLevel(last, box) && !IsRotated(line) &&
        (box.left >= last.right - 1 || box.right <= last.left + 1 ||
         std::min(box.height(), last.height()) <
             0.8F * std::max(box.height(), last.height()))) {
      joined.back().insert(joined.back().end(), line.begin(), line.end());
      if (box.width() > last.width()) last = box;
    } else {
      joined.push_back(std::move(line));
      last = box;
    }
  }
  lines = std::move(joined);
}

// "•", "2.3" or "(a)", alone on its line.
bool IsMarker(const Words& line) {
  if (line.size() != 1 || line[0].text.size() > 8) return false;
  const std::string_view text = line[0].text;
  return CountCharacters(text) == 1 || text.ends_with(')') ||
         text.ends_with(']') ||
         text.find_first_not_of("0123456789.") == text.npos;
}

// A bullet or a section's number often comes as a block of its own.
void AttachMarkers(std::vector<Lines>& blocks) {
  constexpr size_t kMostTests = 200'000;  // For a page, which bounds the time.
  std::vector<Words*> markers;
  std::vector<Words*> others;
  for (Lines& block : blocks) {
    const bool all_markers = std::ranges::all_of(block, IsMarker);
    for (Words& line : block) (all_markers ? markers : others).push_back(&line);
  }
  if (markers.size() * others.size() > kMostTests) return;
  for (Words* marker : markers) {
    const Box& box = marker->front().box;
    // A formula's number stands just across the gutter from the next column.
    const float reach = marker->front().text.ends_with(')') ? 1.2F : 3;
    const bool numbered = HasWord(marker->front().text);
    const auto line = std::ranges::find_if(others, [&](const Words* other) {
      const Word& first = other->front();
      const float gap = first.box.left - box.right;
      if (!AreLevel(box, first.box) || gap <= 0 ||
          gap >= reach * first.box.height())
        return false;
      const char32_t letter =
          CharacterAt(first.text, SkipToWord(first.text, 0)).code;
      return IsLetter(letter) && !(IsLower(letter) && numbered);
    });
    if (line == others.end()) continue;
    (*line)->insert((*line)->begin(), marker->front());
    marker->clear();
  }
}

float UsualHeight(Words words) {
  size_t bytes = 0;
  for (const Word& word : words) bytes += word.text.size();
  std::ranges::sort(words, {},
                    [](const Word& word) { return word.box.height(); });
  size_t below = 0;
  for (const Word& word : words) {
    below += word.text.size();
    if (below * 2 > bytes) return word.box.height();
  }
  return 0;
}

// The words from left to right, with a space where the page has one.
std::string GlyphsOf(const Words& words, float size) {
  std::string glyphs;
  const Word* base = &words[0];  // The last of full size.
  for (size_t i = 0; i < words.size(); ++i) {
    const Box& box = words[i].box;
    const float gap = i == 0 ? 0 : box.left - words[i - 1].box.right;
    const bool small = box.height() < 0.85F * base->box.height();
    const bool raised =
        small && box.bottom < base->box.bottom - 0.22F * base->box.height();
    const bool lowered =
        small && box.top > base->box.top + 0.35F * base->box.height();
    const bool after_digit = !glyphs.empty() && IsAsciiDigit(glyphs.back());
    const bool two_numbers =
        after_digit && IsAsciiDigit(words[i].text[0]) && !raised && !lowered;
    const bool apart =
        gap > (raised        ? 0.2F
               : two_numbers ? 0.04F
                             : 0.09F) *
                  size ||
        gap < -size ||
        (i > 0 && IsLetter(CharacterAt(words[i].text, 0).code) &&
         IsLetter(CharacterBefore(glyphs, glyphs.size()).code) &&
         RunsRightToLeft(words[i].text) != RunsRightToLeft(words[i - 1].text));
    if (apart) glyphs += ' ';
    glyphs += raised && !apart    ? Raised(words[i].text, after_digit)
              : lowered && !apart ? Lowered(words[i].text, after_digit)
                                  : std::string(words[i].text);
    if (!raised && !lowered) base = &words[i];
  }
  return glyphs;
}

std::optional<Line> LineOf(Words words, int page) {
  if (words.empty()) return std::nullopt;
  const bool rotated = IsRotated(words);
  if (!rotated)
    std::ranges::stable_sort(words, {},
                             [](const Word& word) { return word.box.left; });
  const Box box = BoxOf(words);
  const float size = rotated ? box.width() : UsualHeight(words);
  std::string glyphs;
  if (rotated) {
    for (const Word& word : words) glyphs.append(word.text).append(" ");
  } else {
    glyphs = GlyphsOf(words, size);
  }
  std::string text = FoldSpaces(Letters(glyphs));
  if (text.empty()) return std::nullopt;
  const bool right_to_left = RunsRightToLeft(text);
  const Word& first = right_to_left ? words.back() : words.front();
  // In Chinese and Japanese, a line may break after any character.
  const float first_word =
      IsUnspaced(CharacterAt(text, 0).code) ? size : first.box.width();
  const auto are_apart = [&](const Word& left, const Word& right) {
    return right.box.left - left.box.right > size;
  };
  const bool has_gap =
      std::ranges::adjacent_find(words, are_apart) != words.end();
  return Line{std::move(text), box,     size,   first_word, page,
              right_to_left,   rotated, has_gap};
}

std::vector<Block> BlocksOf(std::vector<Lines> found, int page) {
  for (Lines& lines : found) JoinLevelLines(lines);
  AttachMarkers(found);
  std::vector<Block> blocks;
  for (Lines& lines : found) {
    Block block{};
    for (Words& words : lines) {
      std::optional<Line> line = LineOf(std::move(words), page);
      if (!line) continue;
      block.box = block.lines.empty() ? line->box : block.box.With(line->box);
      block.lines.push_back(*std::move(line));
    }
    if (!block.lines.empty()) blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace

std::vector<Page> ParsePages(std::string_view tsv) {
  std::vector<Page> pages;
  std::vector<Lines> blocks;
  const auto end_page = [&] {
    if (pages.empty()) return;
    pages.back().blocks =
        BlocksOf(std::exchange(blocks, {}), static_cast<int>(pages.size()));
  };
  while (!tsv.empty()) {
    const std::string_view row = tsv.substr(0, tsv.find('\n'));
    tsv.remove_prefix(std::min(row.size() + 1, tsv.size()));
    const std::optional<Word> word = ParseRow(row);
    if (!word) continue;
    if (word->level == kPage) {
      end_page();
      pages.push_back({.height = word->box.height()});
    } else if (word->level == kBlock) {
      blocks.emplace_back();
    } else if (word->level == kLine && !blocks.empty()) {
      blocks.back().emplace_back();
    } else if (word->level == kWord && !word->text.empty() && !blocks.empty() &&
               !blocks.back().empty()) {
      blocks.back().back().push_back(*word);
    }
  }
  end_page();
  return pages;
}

}  // namespace pith::client::pdf
