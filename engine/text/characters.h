// The classes of characters, and how to step through UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pith {

struct Character {
  char32_t code;
  uint32_t size;  // Bytes.
};

// What the functions below leave to ICU.
namespace beyond_ascii {
Character At(std::string_view text, size_t at);
bool IsWordCharacter(char32_t code);
bool IsUpper(char32_t code);
bool IsLower(char32_t code);
bool IsDigit(char32_t code);
}  // namespace beyond_ascii

inline bool IsContinuation(char byte) { return (byte & 0xC0) == 0x80; }

// The character that starts at a byte: U+FFFD for invalid UTF-8, and {0, 0} at
// or past the end.
inline Character CharacterAt(std::string_view text, size_t at) {
  if (at >= text.size()) return {0, 0};
  const auto byte = static_cast<uint8_t>(text[at]);
  return byte < 0x80 ? Character{byte, 1} : beyond_ascii::At(text, at);
}

// The character of valid UTF-8 that ends at a byte, and {0, 0} at the start.
inline Character CharacterBefore(std::string_view text, size_t at) {
  if (at == 0) return {0, 0};
  while (--at > 0 && IsContinuation(text[at])) {
  }
  return CharacterAt(text, at);
}

// Unicode's white space, and ASCII's four separators.
inline bool IsSpace(char32_t code) {
  if (code < 0x80) return code - 0x09 < 5 || code - 0x1C < 5;
  return code == 0x85 || code == 0xA0 || code == 0x1680 || code - 0x2000 < 11 ||
         code == 0x2028 || code == 0x2029 || code == 0x202F || code == 0x205F ||
         code == 0x3000;
}

inline bool IsAsciiDigit(char32_t code) { return code - '0' < 10; }

inline bool IsDigit(char32_t code) {
  return code < 0x80 ? IsAsciiDigit(code) : beyond_ascii::IsDigit(code);
}

inline bool IsUpper(char32_t code) {
  return code < 0x80 ? code - 'A' < 26 : beyond_ascii::IsUpper(code);
}

inline bool IsLower(char32_t code) {
  return code < 0x80 ? code - 'a' < 26 : beyond_ascii::IsLower(code);
}

// A letter, a digit or a mark.
inline bool IsWordCharacter(char32_t code) {
  return code < 0x80 ? (code | 0x20) - 'a' < 26 || IsAsciiDigit(code)
                     : beyond_ascii::IsWordCharacter(code);
}

inline bool IsLetter(char32_t code) {
  return IsWordCharacter(code) && !IsDigit(code);
}

// Whether it is of a script that puts no spaces between words: Thai, Lao,
// Burmese, Khmer, kana or Han.
inline bool IsUnspaced(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return first <= code && code <= last;
  };
  return code >= 0x0E00 && (within(0x3400, 0x9FFF) || within(0x3041, 0x30FF) ||
                            code <= 0x0EFF || within(0x1000, 0x109F) ||
                            within(0x1780, 0x17FF) || within(0xF900, 0xFAFF) ||
                            within(0xFF66, 0xFF9F) || within(0x20000, 0x3FFFF));
}

// A literal's characters, with a bit mask for those in ASCII.
class CharacterSet {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for the literal.
  consteval CharacterSet(const char32_t* literal) : all_(literal) {
    for (const char32_t code : all_) {
      if (code < 64) low_ |= 1ULL << code;
      if (code - 64 < 64) high_ |= 1ULL << (code - 64);
    }
  }

  constexpr bool Has(char32_t code) const {
    return code < 0x80 ? ((code < 64 ? low_ : high_) >> code % 64 & 1) != 0
                       : all_.contains(code);
  }

 private:
  std::u32string_view all_;
  uint64_t low_ = 0;
  uint64_t high_ = 0;
};

[[gnu::always_inline]] constexpr bool IsAnyOf(char32_t code, CharacterSet set) {
  return set.Has(code);
}

// The end of the run of characters from `at` on that pass the test.
template <typename Test>
size_t SkipWhile(std::string_view text, size_t at, Test test) {
  while (at < text.size()) {
    const Character next = CharacterAt(text, at);
    if (!test(next.code)) break;
    at += next.size;
  }
  return at;
}

// The start of the run of characters up to `at` that pass the test.
template <typename Test>
size_t SkipBackWhile(std::string_view text, size_t at, Test test) {
  while (at > 0) {
    const Character last = CharacterBefore(text, at);
    if (!test(last.code)) break;
    at -= last.size;
  }
  return at;
}

template <typename Test>
bool AllOf(std::string_view text, Test test) {
  return SkipWhile(text, 0, test) == text.size();
}

template <typename Test>
bool NoneOf(std::string_view text, Test test) {
  return AllOf(text, [&](char32_t code) { return !test(code); });
}

// Without the characters at either end that pass the test.
template <typename Test>
std::string_view TrimWhile(std::string_view text, Test test) {
  text.remove_prefix(SkipWhile(text, 0, test));
  return text.substr(0, SkipBackWhile(text, text.size(), test));
}

// Where the next word starts, or the size of the text.
inline size_t SkipToWord(std::string_view text, size_t at) {
  return SkipWhile(text, at,
                   [](char32_t code) { return !IsWordCharacter(code); });
}

inline bool HasWord(std::string_view text) {
  return SkipToWord(text, 0) < text.size();
}

inline std::string_view Trim(std::string_view text) {
  return TrimWhile(text, IsSpace);
}

// Trimmed of these marks too.
inline std::string_view Strip(std::string_view text, CharacterSet marks) {
  return TrimWhile(
      text, [&](char32_t code) { return IsSpace(code) || marks.Has(code); });
}

// Trimmed, with each run of white space as one space.
std::string FoldSpaces(std::string_view text);

// U+FFFD for what is no character, such as half of a surrogate pair.
std::string Utf8Of(char32_t code);

size_t CountCharacters(std::string_view text);

// The bytes before the first that is not valid UTF-8: all of them, if none is.
size_t ValidPrefix(std::string_view text);

// Replaces `lower` with the word in lower case.
void LowerCase(std::string_view word, std::string& lower);

// The same in NFKC, which makes one word of those that differ only by
// ligatures, full-width forms or separate accents, as PDF files and some
// keyboards have.
void NormalLowerCase(std::string_view word, std::string& lower);

}  // namespace pith
