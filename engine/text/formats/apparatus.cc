#include "engine/text/formats/apparatus.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/phrases.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

constexpr auto kFloats = std::to_array<std::string_view>(
    {"Figure",  "Figura",  "Figuur",    "Figur",   "Fig.",  "Fig",
     "Tableau", "Tabella", "Tabelle",   "Tabela",  "Table", "Tabla",
     "Tabel",   "Listing", "Algorithm", "Exhibit", "Chart", "Abbildung",
     "Abb.",    "Рисунок", "Рис.",      "Таблица", "图",    "圖",
     "図",      "表",      "그림",      "표"});

constexpr Phrases kReferences(
    "references|bibliography|works cited|literature cited|"
    "references and notes|literatur|literaturverzeichnis|références|"
    "bibliographie|referencias|bibliografía|referências|bibliografia|"
    "referenties|список литературы|литература|参考文献|참고문헌");

constexpr auto kDivisions =
    std::to_array<std::string_view>({"Chapter ", "Appendix ", "Article ",
                                     "Kapitel ", "Chapitre ", "Capítulo "});

bool IsNumbering(char32_t code) { return IsAsciiDigit(code) || code == '.'; }

// Prose may have years too, but it has longer runs of words between its marks.
bool IsTerse(std::string_view text) {
  const auto marks = std::ranges::count_if(text, [](char byte) {
    return IsAnyOf(static_cast<uint8_t>(byte), U".,:;([/");
  });
  return text.starts_with('[') || marks * 5 >= std::ranges::count(text, ' ');
}

// The blocks at the start that make a list of references.
size_t CountReferences(const Prose& prose, std::span<const Block> blocks) {
  constexpr size_t kLongestPiece = 150;  // Of an entry, that may lack a year.
  constexpr size_t kLongestEntry = 1500;
  size_t count = 0;
  size_t citations = 0;
  for (size_t i = 0; i < blocks.size() && i < count + 4; ++i) {
    const std::string_view text = prose.TextOf(blocks[i]);
    if (blocks[i].level > 0) break;
    if (LooksLikeCitation(text) && IsTerse(text) &&
        (text.size() <= kLongestEntry || text[0] == '[')) {
      ++citations;
      count = i + 1;
    } else if (text.size() > kLongestPiece) {
      break;
    }
  }
  return citations * 2 >= count ? count : 0;
}

// An electronic book stands between "*** START OF" and "*** END OF", inside its
// distributor's notices.
void DropFrame(Prose& prose) {
  const auto find_marker = [&](auto from, std::string_view words) {
    return std::find_if(from, prose.blocks().end(), [&](const Block& block) {
      const std::string_view text = prose.TextOf(block);
      return text.starts_with("***") && text.substr(0, 16).contains(words);
    });
  };
  std::vector<Block>& blocks = prose.blocks();
  const auto start = find_marker(blocks.begin(), "START OF");
  if (start == blocks.end()) return;
  const auto end = find_marker(start + 1, "END OF");
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    if (block <= start || block >= end) block->kind = BlockKind::kOther;
  }
}

}  // namespace

bool StartsCaption(std::string_view text) {
  if (!IsAnyOf(CharacterAt(text, 0).code, U"FTLAECРТ图圖図表그표"))
    return false;
  const auto* name = std::ranges::find_if(kFloats, [&](std::string_view word) {
    return StartsWithIgnoreCase(text, word);
  });
  if (name == kFloats.end()) return false;
  const size_t number = SkipWhile(text, name->size(), IsSpace);
  size_t end = SkipWhile(text, number, [](char32_t code) {
    return IsNumbering(code) || IsAnyOf(code, U"-IVXAS");
  });
  const std::string_view label = text.substr(number, end - number);
  if (!std::ranges::any_of(label, IsAsciiDigit) &&
      (label.empty() || label.find_first_not_of("IVX.") != kNone)) {
    return false;
  }
  const size_t next = SkipWhile(text, end, IsSpace);
  const char32_t after = CharacterAt(text, next).code;
  return next == text.size()
             ? !label.ends_with('.')
             : IsAnyOf(after, U":：|–—") ||
                   (next > end && (IsUpper(after) || label.ends_with('.')));
}

bool IsReferencesHeading(std::string_view text) {
  constexpr size_t kLongest = 48;
  if (text.size() > kLongest) return false;
  if (LevelOfNumbering(text) > 0) text = Trim(text.substr(text.find(' ') + 1));
  if (text.ends_with(':')) text.remove_suffix(1);
  return kReferences.Has(Lower(text));
}

bool LooksLikeCitation(std::string_view text) {
  if (text.starts_with('[') || text.contains("://")) return true;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t end = SkipWhile(text, at, IsAsciiDigit);
    const std::string_view number = text.substr(at, end - at);
    if (number.size() == 4 &&
        (number.starts_with("19") || number.starts_with("20"))) {
      return true;
    }
    at = end;
  }
  return false;
}

uint8_t LevelOfNumbering(std::string_view heading) {
  if (std::ranges::any_of(kDivisions, [&](std::string_view word) {
        return StartsWithIgnoreCase(heading, word) &&
               !IsLower(CharacterAt(heading, word.size()).code);
      })) {
    return 1;
  }
  std::string_view number =
      heading.substr(0, heading.substr(0, 16).find_first_of(" \t"));
  if (number.empty() || number.size() == heading.size()) return 0;
  const bool dotted = number.ends_with('.');
  number.remove_suffix(dotted ? 1 : 0);
  if (dotted && !number.empty() && number.find_first_not_of("IVX") == kNone)
    return 1;
  // An appendix has "A.1".
  const size_t first =
      number.size() > 2 && IsUpper(number[0]) && number[1] == '.' ? 2 : 0;
  if (number.empty() || SkipWhile(number, first, IsNumbering) < number.size() ||
      !IsAsciiDigit(number[first]) ||
      std::min(number.find('.'), number.size()) > 2) {
    return 0;
  }
  return std::min<ptrdiff_t>(std::ranges::count(number, '.') + 1, 6);
}

void FindApparatus(Prose& prose) {
  DropFrame(prose);
  constexpr size_t kLongestCaption = 1500;
  const std::span<Block> blocks = prose.blocks();
  for (size_t i = 0; i < blocks.size(); ++i) {
    const std::string_view text = prose.TextOf(blocks[i]);
    if (blocks[i].kind == BlockKind::kOther) continue;
    if (text.size() <= kLongestCaption && StartsCaption(text)) {
      blocks[i].kind = BlockKind::kCaption;
    } else if (IsReferencesHeading(text)) {
      const size_t count = CountReferences(prose, blocks.subspan(i + 1));
      if (count > 0) blocks[i].kind = BlockKind::kHeading;
      for (Block& entry : blocks.subspan(i + 1, count)) {
        entry.kind = BlockKind::kReference;
      }
      i += count;
    }
  }
}

}  // namespace pith
