// Punctuation: the marks that end a sentence, and those that may follow them.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/text/characters.h"

namespace pith {

// A stop that needs no space after it, and never marks an abbreviation.
constexpr bool IsPlainStop(char32_t code) {
  return code >= U'։' && IsAnyOf(code, U"。！？｡।॥؟۔։።፧။។");
}

constexpr bool IsStop(char32_t code) {
  return IsAnyOf(code, U".!?") ||
         (code >= U'։' && (IsPlainStop(code) || IsAnyOf(code, U"…．‼⁇⁈⁉")));
}

constexpr bool IsDoubleQuote(char32_t code) {
  return IsAnyOf(code, U"\"“”„«»「」『』");
}

// Which way a quotation mark faces depends on the language.
constexpr bool IsQuote(char32_t code) {
  return IsDoubleQuote(code) || IsAnyOf(code, U"'`‘’‚‹›");
}

constexpr bool IsOpeningBracket(char32_t code) {
  return IsAnyOf(code, U"([{（【");
}
constexpr bool IsClosingBracket(char32_t code) {
  return IsAnyOf(code, U")]}）】");
}

// The end of the footnote marks at `at`, such as "[3][4]" or "²", if any.
size_t SkipFootnotes(std::string_view text, size_t at);

// The end of the footnote's number that follows the stop in "was low.12 It", or
// in "was low.”3,4 It", if there is one at `at`.
size_t SkipNoteNumber(std::string_view text, size_t at);

// The end of the ":)" or the like at `at`, if there is one.
size_t SkipEmoticon(std::string_view text, size_t at);

// Whether the text starts with a web address.
inline bool IsAddress(std::string_view text) {
  return text.starts_with("http://") || text.starts_with("https://");
}

// The first character, opening quotes, brackets and mail's ">" aside.
char32_t FirstLetter(std::string_view text);

// The last character, closing quotes, brackets and footnote marks aside.
char32_t FinalMark(std::string_view text);

inline bool HasFinalStop(std::string_view text) {
  return IsStop(FinalMark(text));
}

}  // namespace pith
