#include "engine/text/formats/transcript/stamp.h"

#include "engine/text/affixes.h"
#include "engine/text/characters.h"

namespace pith {
namespace {

// Steps through the start of a text.
class Scanner {
 public:
  Scanner(std::string_view text, size_t at) : text_(text), at_(at) {}

  size_t at() const { return at_; }
  char32_t next() const { return CharacterAt(text_, at_).code; }

  bool Take(CharacterSet marks) {
    const Character mark = CharacterAt(text_, at_);
    if (!marks.Has(mark.code)) return false;
    at_ += mark.size;
    return true;
  }

  bool TakeWord(std::string_view word) {
    if (!StartsWithIgnoreCase(text_.substr(at_), word)) return false;
    at_ += word.size();
    return true;
  }

  // A number of at least `least` and at most `most` digits.
  std::optional<double> TakeNumber(size_t least, size_t most) {
    double number = 0;
    size_t digits = 0;
    for (; digits <= most && IsAsciiDigit(next()); ++digits) {
      number = number * 10 + (text_[at_++] - '0');
    }
    if (digits < least || digits > most) return std::nullopt;
    return number;
  }

  // Runs `read`, and steps back if that returns false.
  template <typename Read>
  bool Try(Read read) {
    const size_t start = at_;
    if (read()) return true;
    at_ = start;
    return false;
  }

 private:
  std::string_view text_;
  size_t at_;
};

bool TakeDate(Scanner& text) {
  if (text.TakeWord("Today at ") || text.TakeWord("Yesterday at ")) return true;
  return text.Try([&] {
    if (!text.TakeNumber(1, 4) || !text.Take(U"/-.") ||
        !text.TakeNumber(1, 2)) {
      return false;
    }
    if (text.Take(U"/-.")) text.TakeNumber(1, 4);
    text.Take(U",");
    return text.Take(U" T");
  });
}

bool TakeHalfOfDay(Scanner& text) {
  return text.Try([&] {
    text.Take(U" \u00A0\u202F");
    return (text.TakeWord("am") || text.TakeWord("pm") ||
            text.TakeWord("a.m.") || text.TakeWord("p.m.")) &&
           !IsWordCharacter(text.next());
  });
}

double TakeFraction(Scanner& text) {
  double fraction = 0;
  text.Try([&] {
    if (!text.Take(U".,")) return false;
    const size_t begin = text.at();
    const std::optional<double> digits = text.TakeNumber(1, 9);
    if (!digits) return false;
    double scale = 1;
    for (size_t i = begin; i < text.at(); ++i) scale *= 10;
    fraction = *digits / scale;
    return true;
  });
  return fraction;
}

}  // namespace

std::optional<Stamp> StampAt(std::string_view source, size_t at) {
  Scanner text(source, at);
  const bool bracketed = text.Take(U"[(");
  if (!IsAsciiDigit(text.next()) && !IsAnyOf(text.next(), U"TY")) {
    return std::nullopt;
  }
  const bool dated = TakeDate(text);
  const std::optional<double> first = text.TakeNumber(1, 3);
  if (!first || !text.Take(U":")) return std::nullopt;
  const size_t second_begin = text.at();
  const std::optional<double> second = text.TakeNumber(1, 2);
  if (!second || *second >= 60) return std::nullopt;
  const bool padded = text.at() - second_begin == 2;
  double seconds = *first * 60 + *second;
  const bool has_hours = text.Try([&] {
    const auto third = text.Take(U":") ? text.TakeNumber(1, 2) : std::nullopt;
    if (third) seconds = seconds * 60 + *third;
    return third.has_value();
  });
  if (!has_hours && !padded) return std::nullopt;
  seconds += TakeFraction(text);
  const bool of_day = TakeHalfOfDay(text) || dated;
  if (dated) text.Take(U"Z");
  if (bracketed ? !text.Take(U"])") : IsWordCharacter(text.next())) {
    return std::nullopt;
  }
  return Stamp{.end = text.at(),
               .seconds = of_day ? std::nullopt : std::optional(seconds),
               .has_hours = has_hours,
               .bracketed = bracketed};
}

}  // namespace pith
