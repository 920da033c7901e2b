#include "engine/text/formats/transcript/stamp.h"

#include "engine/text/affixes.h"
#include "engine/text/characters.h"
#include "engine/text/keywords.h"

namespace pith {
namespace {

constexpr size_t kLongestDate = 28;  // With the hour after it.

enum Calendar : uint32_t { kMonth = 1, kDay = 2 };

constexpr Keywords<128> kCalendar = {
    {kMonth,
     "jan feb mar apr may jun jul aug sep sept oct nov dec january february "
     "march april june july august september october november december"},
    {kDay,
     "today yesterday monday tuesday wednesday thursday friday saturday "
     "sunday"}};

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

  // A run of letters, cut short if it is longer than a date's words are.
  std::string_view TakeLetters() {
    constexpr size_t kLongest = 16;
    const size_t begin = at_;
    at_ = SkipWhile(text_.substr(0, at_ + kLongest), at_, [](char32_t code) {
      return code != 0xFFFD && IsLetter(code);
    });
    return text_.substr(begin, at_ - begin);
  }

  bool TakeName(Calendar kind) {
    return Try([&] { return kCalendar.Find(TakeLetters()) == kind; });
  }

  // Any of the spaces, and one more that pads a number.
  bool TakeSpace() {
    if (!Take(U" \u00A0\u202F")) return false;
    Take(U" ");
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

enum class Date { kNone, kPartial, kWhole };

// "3/4", "2025-03-04", "4. 3. 2025", "04-Mar-25", "4 Mar 2025", "Mar 4, 2025"
Date TakeDay(Scanner& text) {
  const auto take_gap = [&] {
    const bool marked = text.Take(U"/-.,");
    return text.TakeSpace() || marked;
  };
  const auto take_in_figures = [&] {
    if (!text.TakeNumber(1, 4)) return false;
    if (text.Try([&] { return take_gap() && text.TakeName(kMonth); }))
      return true;
    return IsAnyOf(text.next(), U"/-.") && take_gap() && text.TakeNumber(1, 2);
  };
  const auto take_by_name = [&] {
    return text.TakeName(kMonth) && text.TakeSpace() && text.TakeNumber(1, 2);
  };
  if (text.TakeName(kDay)) return Date::kPartial;
  if (!text.Try(take_in_figures) && !text.Try(take_by_name)) return Date::kNone;
  const bool has_year = text.Try([&] {
    return take_gap() && text.TakeNumber(1, 4) && text.next() != ':';
  });
  return has_year ? Date::kWhole : Date::kPartial;
}

// A day, and what leads from it to a time: " at ", ", ", "T", " klo ", " 下午".
Date TakeDate(Scanner& text) {
  Date date = Date::kNone;
  const bool taken = text.Try([&] {
    date = TakeDay(text);
    if (date == Date::kNone) return false;
    if (text.Take(U"T")) return true;
    if (date == Date::kWhole) text.Take(U".");
    text.Take(U",");
    if (!text.TakeSpace()) return false;
    if (text.TakeWord("at ") || date == Date::kPartial) return true;
    if (!IsUpper(text.next()) && !text.TakeLetters().empty()) {
      text.Take(U".");
      text.TakeSpace();
    }
    return true;
  });
  return taken ? date : Date::kNone;
}

// "AM", "p.m.", "p. m."
bool TakeHalfOfDay(Scanner& text) {
  return text.Try([&] {
    text.TakeSpace();
    if (!text.Take(U"apAP")) return false;
    const bool dotted = text.Take(U".");
    if (dotted) text.TakeSpace();
    return text.Take(U"mM") && (!dotted || text.Take(U".")) &&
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
  const bool worded = !IsAsciiDigit(text.next());
  if (worded && !(IsAnyOf(text.next(), U"ADFJMNOSTWY") &&
                  source.substr(at, kLongestDate).contains(":"))) {
    return std::nullopt;
  }
  const Date date = TakeDate(text);
  const bool dated = date != Date::kNone;
  const std::optional<double> first = text.TakeNumber(1, 3);
  // Only after a whole date is "9.13" a time.
  const bool dotted = date == Date::kWhole && text.next() == '.' && first < 24;
  const auto take_separator = [&] {
    return text.Take(dotted ? CharacterSet(U".") : CharacterSet(U":"));
  };
  if (!first || !take_separator()) return std::nullopt;
  const size_t second_begin = text.at();
  const std::optional<double> second = text.TakeNumber(1, 2);
  if (!second || *second >= 60) return std::nullopt;
  const bool padded = text.at() - second_begin == 2;
  double seconds = *first * 60 + *second;
  const bool has_hours = text.Try([&] {
    const auto third = take_separator() ? text.TakeNumber(1, 2) : std::nullopt;
    if (third) seconds = seconds * 60 + *third;
    return third.has_value();
  });
  if (!has_hours && !padded) return std::nullopt;
  // A timetable has "Monday 9:00" and "March 3 9:00".
  if (worded && date == Date::kPartial && !bracketed && !has_hours &&
      !source.substr(at, text.at() - at).contains(" at ")) {
    return std::nullopt;
  }
  seconds += TakeFraction(text);
  bool of_day = TakeHalfOfDay(text) || dated;
  if (dated) text.Take(U"Z");
  if (bracketed) {
    of_day |= text.Try(
        [&] { return text.TakeWord(", ") && TakeDay(text) == Date::kWhole; });
    // The end of a span of time.
    if (text.TakeWord(" - ") || text.TakeWord(" – ")) {
      while (text.TakeNumber(1, 3) && text.Take(U":.,")) {
      }
    }
  }
  if (bracketed ? !text.Take(U"])") : IsWordCharacter(text.next())) {
    return std::nullopt;
  }
  return Stamp{.end = text.at(),
               .seconds = of_day ? std::nullopt : std::optional(seconds),
               .has_hours = has_hours,
               .bracketed = bracketed};
}

}  // namespace pith
