#include "engine/text/formats/lines.h"

#include <algorithm>
#include <charconv>
#include <string>

#include <fmt/format.h>

#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/text/phrases.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Cells between bars, or between gaps wider than justified text has.
bool IsTableRow(std::string_view line) {
  const auto parts_cells = [](Lanes lanes) {
    return (lanes == '|') | (lanes == '\t');
  };
  if (line.ends_with('.') || (FindByte(line, 0, parts_cells) == line.size() &&
                              !line.contains("   "))) {
    return false;
  }
  size_t wide = 0;
  size_t narrow = 0;
  for (size_t at = line.find_first_of(" \t"); at != kNone;
       at = line.find_first_of(" \t", at)) {
    const std::string_view gap =
        line.substr(at, line.find_first_not_of(" \t", at) - at);
    const bool is_wide = gap.size() >= 3 || gap.contains('\t');
    ++(is_wide && !IsStop(line[at - 1]) ? wide : narrow);
    at += gap.size();
  }
  if (line.starts_with('|') && line.ends_with('|')) return true;
  return !HasFinalStop(line) &&
         (std::ranges::count(line, '|') >= 2 || (wide >= 2 && wide >= narrow));
}

bool IsCode(std::string_view line) {
  return line.starts_with("$ ") || line.starts_with(">>> ") ||
         line.starts_with("#!") || line.starts_with("#include") ||
         line.ends_with(" {") || line == "}";
}

// The bytes of "a)", "(iv)", "b." or "2)" at the start, or 0.
size_t LabelSize(std::string_view line) {
  const size_t begin = line.starts_with('(');
  const size_t end =
      IsUpper(line[0]) ? kNone : line.substr(0, 6).find_first_of(").");
  if (end == kNone || end == begin) return 0;
  const std::string_view label = line.substr(begin, end - begin);
  const bool closed = line[end] == ')';
  const bool letter =
      label.size() == 1 && 'a' <= label[0] && label[0] <= (closed ? 'z' : 'd');
  const bool roman = label.find_first_not_of("ivx") == kNone && label != "v";
  const bool number =
      closed && label.size() <= 2 && std::ranges::all_of(label, IsAsciiDigit);
  return (letter || roman || number) && (closed || begin == 0) ? end + 1 : 0;
}

}  // namespace

std::optional<Line> LineReader::Read(bool past_blank) {
  size_t breaks = 0;
  size_t line_begin = at_;

  for (Character next; IsSpace((next = CharacterAt(text_, at_)).code);) {
    at_ += next.size;
    if (next.code < '\n' || next.code > '\r') continue;
    breaks += next.code == '\f';
    breaks += next.code != '\r' || CharacterAt(text_, at_).code != '\n';
    line_begin = at_;
  }
  if (at_ == text_.size() || (breaks > 1 && !past_blank)) return std::nullopt;
  const size_t begin = at_;
  at_ = FindByte(text_, at_,
                 [](Lanes lanes) { return Within(lanes, '\n', '\r'); });
  const size_t end = SkipBackWhile(text_, at_, IsSpace);
  return Line{.text = text_.substr(begin, end - begin),
              .indent = begin - line_begin,
              .after_blank = breaks > 1};
}

absl::Status TooManyLines(const TextLimits& limits) {
  return absl::InvalidArgumentError(
      fmt::format("the text has more than the limit of {} lines ({}); "
                  "summarize it in parts",
                  limits.max_sentences, limits.name_of("max_sentences")));
}

bool EndsHanging(std::string_view line) {
  constexpr Phrases kHanging(
      "an|the|of|and|or|but|because|than|my|your|our|their|its|und|oder");
  const std::string_view word = line.substr(line.rfind(' ') + 1);
  return word == "a" || kHanging.Has(word);
}

bool IsLayout(std::string_view line) {
  if (line.size() > kLongestLayout) return false;
  const bool rule = line.size() >= 3 && !HasWord(line) && !HasFinalStop(line);
  const bool cue = IsAsciiDigit(line[0]) && line.contains(" --> ");
  return rule || cue || IsTableRow(line) || IsCode(line);
}

bool IsContentsRow(std::string_view line) {
  const auto is_page = [](char32_t code) {
    return IsAnyOf(code, U"0123456789ivx");
  };
  const auto is_leader = [](char32_t code) { return IsAnyOf(code, U". \t"); };
  const size_t page = SkipBackWhile(line, line.size(), is_page);
  const size_t leader = SkipBackWhile(line, page, is_leader);
  const std::string_view dots = line.substr(leader, page - leader);
  // pdftotext often puts the page's number on a line of its own.
  return std::ranges::count(dots, '.') >= 4 &&
         (page < line.size() || dots.contains(". . . . . .") ||
          StartsWithSectionNumber(line));
}

bool StartsWithSectionNumber(std::string_view line) {
  const size_t end = SkipWhile(
      line, 0, [](char32_t code) { return IsAnyOf(code, U"0123456789."); });
  const size_t title = SkipWhile(line, end, IsSpace);
  const char32_t first = CharacterAt(line, title).code;
  return end > 2 && title > end && line.substr(0, 3).find('.', 1) < end - 1 &&
         IsLetter(first) && !IsLower(first);
}

bool IsUnderline(std::string_view line) {
  return line.size() >= 3 && IsAnyOf(line[0], U"=-~^*") &&
         line.find_first_not_of(line[0]) == kNone;
}

bool IsBullet(char32_t code) { return IsAnyOf(code, U"•◦▪‣⁃●○■□►➢✓❑∙\uF0B7"); }

bool IsSpacedBullet(char32_t code) { return IsAnyOf(code, U"-*·–"); }

size_t ListMarkers::SizeIn(std::string_view line, std::string_view rest) {
  const Character first = CharacterAt(line, 0);
  size_t size =
      IsBullet(first.code) || IsSpacedBullet(first.code) || first.code == '+'
          ? first.size
          : LabelSize(line);
  size_t number = 0;
  const char* end =
      std::from_chars(line.data(),
                      line.data() + std::min<size_t>(line.size(), 3), number)
          .ptr;
  const size_t digits = end - line.data();
  if (digits > 0 && line.substr(digits).starts_with('.')) {
    if (!IsSpace(CharacterAt(line, digits + 1).code)) return 0;
    const auto next_follows = [&] {
      const std::string next = '\n' + std::to_string(number + 1) + ". ";
      return rest.substr(0, 1000).contains(next);
    };
    const bool listed = number <= 1 || numbers_[number - 1] ||
                        (!numbers_[number] && next_follows());
    numbers_.set(number);
    size = listed ? digits + 1 : 0;
  }
  const size_t text = SkipWhile(line, size, IsSpace);
  return size > 0 && text > size ? text : 0;
}

}  // namespace pith
