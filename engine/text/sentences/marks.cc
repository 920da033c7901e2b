#include "engine/text/sentences/marks.h"

#include <algorithm>

namespace pith {
namespace {

constexpr size_t kLongestFootnote = 24;  // "[clarification needed]"

bool IsFootnoteSign(char32_t code) { return IsAnyOf(code, U"*⁰¹²³⁴⁵⁶⁷⁸⁹†‡"); }

}  // namespace

size_t SkipFootnotes(std::string_view text, size_t at) {
  while (true) {
    at = SkipWhile(text, at, IsFootnoteSign);
    const std::string_view note = text.substr(at, kLongestFootnote);
    if (!note.starts_with('[')) return at;
    const size_t close = note.find(']');
    if (close == std::string_view::npos) return at;
    at += close + 1;
  }
}

size_t SkipNoteNumber(std::string_view text, size_t at) {
  if (!IsAsciiDigit(CharacterAt(text, at).code)) return at;
  const size_t stop = SkipBackWhile(text, at, IsQuote);
  if (CharacterBefore(text, stop).code != '.') return at;
  // After a whole word, and not in "v.2", "Fig.2" or "libfoo.so.6".
  const size_t word = SkipBackWhile(text, stop - 1, IsLetter);
  const bool after_word = stop - word > 3 &&
                          (IsSpace(CharacterBefore(text, word).code) ||
                           IsQuote(CharacterBefore(text, word).code)) &&
                          IsLower(CharacterBefore(text, stop - 1).code);
  if (!after_word && CharacterBefore(text, stop - 1).code != ')') return at;
  const size_t end = SkipWhile(text, at, [](char32_t code) {
    return IsAsciiDigit(code) || IsAnyOf(code, U",-–");
  });
  const bool number = SkipWhile(text, at, IsAsciiDigit) - at <= 3 &&
                      IsAsciiDigit(text[end - 1]);
  return number && (end == text.size() || IsSpace(CharacterAt(text, end).code))
             ? end
             : at;
}

size_t SkipEmoticon(std::string_view text, size_t at) {
  if (!IsAnyOf(CharacterAt(text, at).code, U":;=^") ||
      CharacterBefore(text, at).code != ' ') {
    return at;
  }
  for (const std::string_view face :
       {":)", ":-)", ":(", ":-(", ":D", ":P", ";)", ";-)", "=)", "^_^"}) {
    if (!text.substr(at).starts_with(face)) continue;
    const size_t end = at + face.size();
    if (end == text.size() || IsSpace(CharacterAt(text, end).code)) return end;
  }
  return at;
}

char32_t FirstLetter(std::string_view text) {
  const auto opens = [](char32_t code) {
    return IsQuote(code) || IsOpeningBracket(code) || IsAnyOf(code, U"> ");
  };
  return CharacterAt(text, SkipWhile(text, 0, opens)).code;
}

char32_t FinalMark(std::string_view text) {
  if (text.ends_with('.')) return '.';
  if (IsAsciiDigit(CharacterBefore(text, text.size()).code)) {
    const size_t number = text.find_last_not_of("0123456789,-") + 1;
    if (SkipNoteNumber(text, number) == text.size()) return '.';
  }
  const auto trailing = [](char32_t code) {
    return !IsStop(code) && code != ']' &&
           (IsQuote(code) || IsClosingBracket(code) || IsFootnoteSign(code) ||
            IsSpace(code));
  };
  size_t end = SkipBackWhile(text, text.size(), trailing);
  while (end > 0 && text[end - 1] == ']') {
    const size_t from = end - std::min(end, kLongestFootnote);
    const size_t open = text.substr(from, end - from).rfind('[');
    const bool footnote = open != std::string_view::npos &&
                          !IsStop(CharacterBefore(text, end - 1).code);
    end = SkipBackWhile(text, footnote ? from + open : end - 1, trailing);
  }
  return CharacterBefore(text, end).code;
}

}  // namespace pith
