#include "client/files/pdf/paragraphs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "engine/text/characters.h"
#include "engine/text/formats/apparatus.h"
#include "engine/text/formats/furniture.h"
#include "engine/text/formats/lines.h"
#include "engine/text/sentences/marks.h"

namespace pith::client::pdf {
namespace {

bool HaveOneSize(const Line& one, const Line& other) {
  return std::abs(one.size - other.size) <=
         0.07F * std::max(one.size, other.size);
}

bool StartsSmall(const Line& line) { return IsLower(FirstLetter(line.text)); }

// Running heads and page numbers: lines that come back at the same place near
// an edge, but for their numbers.
class Margins {
 public:
  explicit Margins(std::span<const Page> pages) : pages_(pages) {
    for (const Page& page : pages) {
      for (const Block& block : page.blocks) {
        for (const Line& line : block.lines) {
          if (!IsAtEdge(line)) continue;
          Sightings& seen = shapes_[ShapeOf(line)];
          if (seen.pages == 0) seen.top = line.box.top;
          seen.pages += line.page != seen.last_page &&
                        std::abs(seen.top - line.box.top) < line.size;
          seen.last_page = line.page;
        }
      }
    }
  }

  bool Have(const Line& line, const Block& block) const {
    if (!IsAtEdge(line)) return false;
    const std::pair<std::string, bool> shape = ShapeOf(line);
    if (shape.first.empty()) return block.lines.size() <= 2;
    // Two pages may end with the same word, but only within paragraphs.
    const bool apart = block.lines.size() <= 3;
    return shapes_.at(shape).pages >=
           std::max<size_t>(apart ? 2 : 3, apart ? 0 : pages_.size() / 2);
  }

 private:
  struct Sightings {
    size_t pages = 0;
    int last_page = 0;
    float top = 0;
  };

  bool IsAtEdge(const Line& line) const {
    const float height = pages_[line.page - 1].height;
    return line.box.bottom < 0.11F * height || line.box.top > 0.88F * height;
  }

  std::pair<std::string, bool> ShapeOf(const Line& line) const {
    return {ShapeOfMarginLine(line.text),
            line.box.top * 2 < pages_[line.page - 1].height};
  }

  std::span<const Page> pages_;
  absl::flat_hash_map<std::pair<std::string, bool>, Sightings> shapes_;
};

// The width that is free after a line.
float RoomAfter(const Line& line, const Box& column) {
  return line.right_to_left ? line.box.left - column.left
                            : column.right - line.box.right;
}

bool StartsParagraph(const Line& line, const Paragraph& so_far,
                     const Block& block, BodyType body) {
  const Line& last = *so_far.lines.back();
  const bool stopped = HasFinalStop(last.text) || last.text.ends_with(':');
  const bool fitted = RoomAfter(last, block.box) > line.first_word + line.size;
  if (BulletSize(line.text) > 0 &&
      (stopped || fitted || so_far.kind == BlockKind::kListItem ||
       !line.text.starts_with("–"))) {
    return true;
  }
  if (IsContentsRow(last.text)) return true;
  if (StartsSmall(line) && !stopped) return false;
  // A script without capitals shows no such thing, so a long line goes on.
  if (const char32_t first = FirstLetter(line.text);
      !stopped && IsLetter(first) && !IsUpper(first) &&
      HaveOneSize(line, last) &&
      last.box.width() > std::max(0.7F * block.box.width(), 15 * last.size)) {
    return false;
  }
  if (!HaveOneSize(line, last)) {
    // Fonts of one size differ in height, so it takes more than that.
    if (stopped || fitted ||
        std::abs(line.size - last.size) > 0.15F * line.size)
      return true;
  }
  // A title is broken where it looks best.
  if (line.size > 1.15F * body.size && block.lines.size() <= 3 && !stopped)
    return false;
  if (fitted) return !last.text.ends_with(',') && !last.text.ends_with('-');
  if (!stopped) return false;
  const bool indented = !line.right_to_left && so_far.lines.size() > 1 &&
                        line.box.left > last.box.left + 0.6F * line.size;
  return indented || line.box.top - last.box.bottom > 0.7F * line.size ||
         (StartsCaption(line.text) && line.text.find(':') < 16);
}

bool Continues(const Paragraph& open, const Paragraph& next,
               bool heading_between) {
  const Line& last = *open.lines.back();
  const Line& first = *next.lines.front();
  if (next.kind != BlockKind::kParagraph || first.page > last.page + 2)
    return false;
  if (StartsSmall(first)) {
    // A stop before a small letter ends an abbreviation.
    return HasFinalStop(last.text) ? open.ends_full && !heading_between
                                   : open.ends_full || !heading_between;
  }
  return open.ends_full && !heading_between && !HasFinalStop(last.text) &&
         !last.text.ends_with(':') && HaveOneSize(first, last);
}

}  // namespace

size_t BulletSize(std::string_view line) {
  const Character first = CharacterAt(line, 0);
  // Symbol fonts give private, unknown and unassigned codes, and a tab after a
  // bullet may come as an unknown one.
  const auto is_symbol = [](char32_t code) {
    return code - 0xE000 < 0x1900 || code == 0xFFFD || code >= 0x40000;
  };
  const size_t text = SkipWhile(line, first.size, [](char32_t code) {
    return IsSpace(code) || code == 0xFFFD;
  });
  const bool plain = is_symbol(first.code) ||
                     line.substr(first.size).starts_with("\uFFFD ") ||
                     IsBullet(first.code);
  const bool spaced = text > first.size && IsSpacedBullet(first.code);
  const bool minus =
      IsAnyOf(first.code, U"–-") && IsDigit(CharacterAt(line, text).code);
  return (plain || spaced) && !minus && text < line.size() ? text : 0;
}

BodyType BodyTypeOf(std::span<const Page> pages) {
  std::map<float, size_t> bytes;
  std::map<float, std::vector<float>> widths;
  for (const Page& page : pages) {
    for (const Block& block : page.blocks) {
      for (const Line& line : block.lines) {
        const float size = std::round(line.size * 4) / 4;
        bytes[size] += line.text.size();
        widths[size].push_back(line.box.width());
      }
    }
  }
  if (bytes.empty()) return {};
  const float size = std::ranges::max_element(bytes, {}, [](const auto& entry) {
                       return entry.second;
                     })->first;
  std::vector<float>& all = widths[size];
  const auto usual = all.begin() + std::ssize(all) * 2 / 3;
  std::ranges::nth_element(all, usual);
  return {size, *usual};
}

std::vector<Paragraph> ParagraphsOf(std::span<const Page> pages,
                                    BodyType body) {
  const Margins margins(pages);
  std::vector<Paragraph> paragraphs;
  for (const Page& page : pages) {
    const bool sideways =
        std::ranges::all_of(page.blocks,
                            [](const Block& block) {
                              return block.lines[0].rotated ||
                                     block.lines.size() == 1;
                            }) &&
        std::ranges::any_of(page.blocks, [](const Block& block) {
          return block.lines.size() > 1;
        });
    for (const Block& block : page.blocks) {
      if (block.table) {
        paragraphs.push_back({.kind = BlockKind::kTableRow});
        for (const Line& row : block.lines)
          paragraphs.back().lines.push_back(&row);
        continue;
      }
      bool open = false;
      for (const Line& line : block.lines) {
        const bool furniture =
            line.rotated ? !sideways : margins.Have(line, block);
        if (furniture || !open ||
            (!line.rotated &&
             StartsParagraph(line, paragraphs.back(), block, body))) {
          paragraphs.push_back({.kind = furniture ? BlockKind::kOther
                                        : BulletSize(line.text) > 0
                                            ? BlockKind::kListItem
                                            : BlockKind::kParagraph});
        }
        open = !furniture;
        paragraphs.back().lines.push_back(&line);
        paragraphs.back().ends_full =
            RoomAfter(line, block.box) <
                std::max(0.15F * block.box.width(), 6 * line.size) &&
            (block.lines.size() > 2 ? line.box.width() > 10 * line.size
                                    : line.box.width() > 0.8F * body.width);
      }
    }
  }
  return paragraphs;
}

void JoinInterrupted(std::vector<Paragraph>& paragraphs) {
  constexpr size_t kMostBetween = 400;  // The cells of a table, or labels.
  std::vector<Paragraph> joined;
  for (Paragraph& next : paragraphs) {
    Paragraph* open = nullptr;
    bool heading_between = false;
    const size_t reach = next.kind == BlockKind::kParagraph
                             ? std::min(joined.size(), kMostBetween)
                             : 0;
    for (size_t back = 1; back <= reach && open == nullptr; ++back) {
      Paragraph& earlier = joined[joined.size() - back];
      heading_between |= earlier.kind == BlockKind::kHeading;
      if (earlier.kind <= BlockKind::kListItem &&
          (HaveOneSize(*earlier.lines.back(), *next.lines.front()) ||
           (back == 1 && StartsSmall(*next.lines.front()) &&
            earlier.lines.back()->page == next.lines.front()->page &&
            earlier.lines.back()->box.top < next.lines.front()->box.top))) {
        open = &earlier;
      }
    }
    if (open != nullptr && Continues(*open, next, heading_between)) {
      open->lines.insert(open->lines.end(), next.lines.begin(),
                         next.lines.end());
      open->ends_full = next.ends_full;
    } else {
      joined.push_back(std::move(next));
    }
  }
  paragraphs = std::move(joined);
}

}  // namespace pith::client::pdf
