#include "engine/text/formats/shifted.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/text/characters.h"
#include "engine/text/keywords.h"
#include "engine/text/sentences/marks.h"

namespace pith {
namespace {

// Longer shifted text is small print.
constexpr size_t kLongestMark = 32;
constexpr size_t kLongestCitations = 200;

std::string_view AsWritten(std::string_view character) { return character; }

std::string_view Raised(std::string_view character) {
  constexpr auto kDigits = std::to_array<std::string_view>(
      {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
  const char32_t code = CharacterAt(character, 0).code;
  if (IsAsciiDigit(code)) return kDigits[code - '0'];
  if (IsAnyOf(code, U"-−–")) return "⁻";
  return code == '+' ? "⁺" : character;
}

std::string_view Lowered(std::string_view character) {
  constexpr auto kDigits = std::to_array<std::string_view>(
      {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
  return IsAsciiDigit(character[0]) ? kDigits[character[0] - '0'] : character;
}

bool IsOrdinalEnding(std::string_view text) {
  static constexpr Keywords<64> kEndings = {
      {1,
       "st nd rd th e er re es ers res ème èmes eme ère è de nde ste te o a "
       "os as º ª"}};
  return kEndings.Find(text) != 0;
}

// "3", "4, 7–9", "*" or "b".
bool IsNoteLabel(std::string_view text) {
  return text.size() == 1 || AllOf(text, [](char32_t code) {
           return IsDigit(code) || IsSpace(code) || IsAnyOf(code, U",-–()*†‡§");
         });
}

// `before` is the character that it follows.
bool IsCitation(std::string_view text, Shift shift, char32_t before) {
  // Pages may follow it, as in "[3]: 108", or stand by themselves.
  if (shift == Shift::kRaised && text.starts_with(':') &&
      IsNoteLabel(text.substr(1)))
    return true;
  const bool bracketed = text.starts_with('[') && text.contains(']');
  if (shift == Shift::kLowered || (!bracketed && !IsNoteLabel(text))) {
    return false;
  }
  // In "see note 3" and "as in [3]", the sentence needs it.
  if (shift == Shift::kNoteLink) {
    return !IsSpace(before) && !IsOpeningBracket(before);
  }
  return bracketed || shift == Shift::kRaisedLink || IsStop(before) ||
         IsAnyOf(before, U",;:\"”’»");
}

}  // namespace

char32_t InlineWriter::Last() const {
  const std::string_view pending = prose_.pending();
  return CharacterBefore(pending, pending.size()).code;
}

void InlineWriter::Add(std::string_view text, size_t begin, size_t end,
                       Shift shift) {
  // A link may be only a part of a mark, as in "[3]".
  const auto is_mark = [](Shift one) { return one >= Shift::kRaised; };
  if (shift != shift_ && !(is_mark(shift) && is_mark(shift_))) Flush();
  if (shift != Shift::kNone) {
    shift_ = held_.empty() ? shift : std::max(shift, shift_);
    held_ += text;
    runs_.push_back({text.size(), begin, end});
    return;
  }
  if (std::exchange(omitted_, false) && IsDigit(CharacterAt(text, 0).code) &&
      IsDigit(Last())) {
    prose_.AppendSpace();
  }
  prose_.Append(text, begin, end);
}

void InlineWriter::WriteHeld() {
  const std::string_view text = Trim(held_);
  const char32_t before = Last();
  const size_t begin = runs_.front().begin;
  const size_t end = runs_.back().end;
  const auto in_exponent = [](char32_t code) {
    return IsAsciiDigit(code) || IsAnyOf(code, U"+-−–");
  };
  const bool mark = !text.empty() && text.size() <= kLongestMark;
  if (!text.empty() && text.size() <= kLongestCitations &&
      IsCitation(text, shift_, before)) {
    if (IsSpace(CharacterBefore(held_, held_.size()).code))
      prose_.AppendSpace();
  } else if (shift_ == Shift::kLowered) {
    // H2O is how people search for it.
    const bool after_number = IsDigit(before) || IsAnyOf(before, U"/⁄");
    WriteRuns(after_number ? Lowered : AsWritten);
  } else if (shift_ != Shift::kNoteLink && AllOf(text, in_exponent)) {
    WriteRuns(Raised);
  } else {
    // What Unicode cannot raise gets a caret, as in 2^n and 10^(1.5).
    const bool power = mark && before != 0 && !IsSpace(before) &&
                       shift_ != Shift::kNoteLink && HasWord(text) &&
                       !IsOrdinalEnding(text) &&
                       (IsDigit(before) || !AllOf(text, IsLetter));
    const bool grouped =
        power && !AllOf(text, IsWordCharacter) && text[0] != '(';
    if (power) prose_.Append(grouped ? "^(" : "^", begin, begin);
    if (!power && !mark && IsWordCharacter(before)) prose_.AppendSpace();
    WriteRuns(AsWritten);
    if (grouped) prose_.Append(")", end, end);
  }
  held_.clear();
  runs_.clear();
  omitted_ = true;
}

void InlineWriter::WriteRuns(std::string_view (*form_of)(std::string_view)) {
  std::string_view rest = held_;
  for (const auto [size, begin, end] : runs_) {
    const bool in_place = size == end - begin;
    for (size_t at = 0; at < size;) {
      const auto character = rest.substr(at, CharacterAt(rest, at).size);
      prose_.Append(form_of(character), in_place ? begin + at : begin,
                    in_place ? begin + at + character.size() : end);
      at += character.size();
    }
    rest.remove_prefix(size);
  }
}

}  // namespace pith
