#include "engine/text/formats/furniture.h"

#include <algorithm>
#include <array>
#include <functional>

#include <absl/container/flat_hash_map.h>

#include "engine/text/characters.h"
#include "engine/text/formats/lines.h"
#include "engine/text/phrases.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// "- 3 -", "Page 3" or "Page 3 of 9".
bool IsPageNumber(std::string_view line) {
  if (line.size() > 20 || !std::ranges::any_of(line, IsAsciiDigit)) {
    return false;
  }
  std::string shape;
  LowerCase(line, shape);
  std::erase_if(shape, [](char c) { return IsAsciiDigit(c) || c == ' '; });
  return shape == "--" || shape == "page" || shape == "pageof" ||
         shape == "page/" || shape == "[page]";
}

// "Annual report, page 3."
bool NamesItsPage(std::string_view line) {
  constexpr Phrases kPage("page |seite |página |pagina | p. ");
  if (std::ranges::none_of(line, IsAsciiDigit)) return false;
  const std::string lower = Lower(line);
  return kPage.Any([&](std::string_view word) {
    const size_t at = lower.rfind(word);
    return at != kNone &&
           IsAsciiDigit(CharacterAt(lower, at + word.size()).code);
  });
}

size_t ShapeOf(std::string_view line) {
  return std::hash<std::string>()(ShapeOfMarginLine(line));
}

// The first three and last three lines, the same line never twice.
template <typename Visit>
void ForEachEdgeLine(std::string_view page, Visit visit) {
  std::array<std::string_view, 3> last;
  size_t count = 0;
  for (LineReader lines(page); const auto line = lines.Next(); ++count) {
    if (count < last.size()) {
      visit(line->text);
    } else {
      last[count % last.size()] = line->text;
    }
  }
  for (const std::string_view line : last) {
    if (!line.empty()) visit(line);
  }
}

}  // namespace

std::string ShapeOfMarginLine(std::string_view line) {
  // Sentences that differ in a number say different things.
  const bool is_sentence =
      HasFinalStop(line) && line.contains(" ") && !NamesItsPage(line);
  std::string shape(line);
  std::erase_if(shape, [&](char byte) {
    return byte == ' ' || (!is_sentence && (IsAsciiDigit(byte) || byte == '-'));
  });
  if (shape.find_first_not_of("ivxl") == kNone) shape.clear();
  return shape;
}

Furniture::Furniture(std::string_view text) {
  if (!text.contains('\f')) return;
  constexpr size_t kMostPages = 20'000;
  const size_t pages = std::ranges::count(Trim(text), '\f') + 1;
  if (pages > kMostPages) return;
  shapes_.insert(ShapeOf("1"));
  absl::flat_hash_map<size_t, size_t> counts;
  for (size_t at = 0; at < text.size();) {
    const std::string_view page = text.substr(at, text.find('\f', at) - at);
    at += page.size() + 1;
    ForEachEdgeLine(page, [&](std::string_view line) {
      if (line.size() > kLongestLayout) return;
      // A chapter's header is on a few pages, and a notice on most.
      const size_t enough = HasFinalStop(line)
                                ? std::max<size_t>(3, pages / 2)
                                : std::clamp<size_t>(pages / 2, 2, 3);
      const size_t shape = ShapeOf(line);
      if (++counts[shape] >= enough) shapes_.insert(shape);
    });
  }
}

bool Furniture::Has(std::string_view line) const {
  return IsPageNumber(line) ||
         (!shapes_.empty() && line.size() <= kLongestLayout &&
          shapes_.contains(ShapeOf(line)));
}

}  // namespace pith
