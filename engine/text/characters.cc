#include "engine/text/characters.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "engine/text/lanes.h"

namespace pith {
namespace {

// The common Chinese characters: letters without case, which ICU need not see.
bool IsHan(char32_t code) { return code - 0x4E00 < 0x5200; }

}  // namespace

namespace beyond_ascii {

Character At(std::string_view text, size_t at) {
  const auto lead = static_cast<uint8_t>(text[at]);
  if (0xC2 <= lead && lead <= 0xDF && at + 1 < text.size() &&
      IsContinuation(text[at + 1])) {
    return {(lead & 0x1FU) << 6 | (text[at + 1] & 0x3FU), 2};
  }
  if (0xE1 <= lead && lead <= 0xEC && at + 2 < text.size() &&
      IsContinuation(text[at + 1]) && IsContinuation(text[at + 2])) {
    return {(lead & 0x0FU) << 12 | (text[at + 1] & 0x3FU) << 6 |
                (text[at + 2] & 0x3FU),
            3};
  }
  size_t next = at;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(text.data(), next, text.size(), code);
  return {static_cast<char32_t>(code), static_cast<uint32_t>(next - at)};
}

bool IsWordCharacter(char32_t code) {
  const bool cyrillic = code - 0x400 < 0x80;
  if (cyrillic || IsHan(code)) return true;
  // The marks that only choose an emoji's style belong to no word.
  if (code == 0xFE0E || code == 0xFE0F) return false;
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) != 0;
}

bool IsUpper(char32_t code) {
  return (U_GET_GC_MASK(code) & (U_GC_LU_MASK | U_GC_LT_MASK)) != 0;
}

bool IsLower(char32_t code) {
  // Georgian letters count as small, but sentences start with them.
  return u_islower(code) && (code < 0x10D0 || code > 0x10FF);
}

bool IsDigit(char32_t code) { return !IsHan(code) && u_isdigit(code); }

}  // namespace beyond_ascii

std::string FoldSpaces(std::string_view text) {
  text = Trim(text);
  std::string folded;
  folded.reserve(text.size());
  size_t copied = 0;
  size_t at = 0;
  // Only these bytes can start white space other than the plain space.
  const auto unusual = [](Lanes lanes) {
    return Within(lanes, 0x09, 0x1F) | (lanes == 0xC2) |
           Within(lanes, 0xE1, 0xE3);
  };
  while (at < text.size()) {
    const Lanes lanes = LoadLanes(text, at);
    const uint64_t doubled =
        Bits(lanes == ' ') & Bits(LoadLanes(text, at + 1) == ' ');
    const uint64_t found = Bits(unusual(lanes)) | doubled;
    at += found == 0 ? sizeof lanes : std::countr_zero(found);
    if (found == 0) continue;
    if (const size_t end = SkipWhile(text, at, IsSpace); end > at) {
      folded.append(text, copied, SkipBackWhile(text, at, IsSpace) - copied);
      folded += ' ';
      copied = at = end;
    } else {
      ++at;
    }
  }
  return folded.append(text, copied);
}

std::string Utf8Of(char32_t code) {
  if (code > 0x10FFFF || U_IS_SURROGATE(code)) code = 0xFFFD;
  std::string bytes(U8_LENGTH(code), 0);
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  return bytes;
}

size_t CountCharacters(std::string_view text) {
  size_t count = text.size();
  for (size_t at = 0; at < text.size(); at += sizeof(Lanes)) {
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(
        Within(LoadLanes(text, at), 0x80, 0xBF) & 1);
    count -= (low + high) * 0x0101010101010101 >> 56;  // Sums the bytes.
  }
  return count;
}

size_t ValidPrefix(std::string_view text) {
  size_t at = 0;
  while (at < text.size()) {
    // Characters of one or two bytes are checked sixteen bytes at a time.
    const Lanes lanes = LoadLanes(text, at);
    const uint64_t beyond_ascii = Bits(lanes >= 0x80);
    if (beyond_ascii == 0) {
      at += sizeof lanes;
      continue;
    }
    const uint64_t leads =
        Bits(Within(lanes, 0xC2, 0xDF)) & Bits(Within(lanes, 0x80, 0xBF)) >> 1;
    at += std::countr_zero((beyond_ascii & ~(leads | leads << 1)) |
                           1 << sizeof lanes);
    while (at < text.size() && !U8_IS_SINGLE(text[at])) {
      const size_t begin = at;
      UChar32 code = 0;
      U8_NEXT(text.data(), at, text.size(), code);
      if (code < 0) return begin;
      if (code < 0x800) break;
    }
  }
  return text.size();
}

void LowerCase(std::string_view word, std::string& lower) {
  lower.resize(word.size());
  size_t at = 0;
  for (char* out = lower.data(); at < word.size() && U8_IS_SINGLE(word[at]);
       ++at) {
    out[at] = absl::ascii_tolower(word[at]);
  }
  if (at == word.size()) return;

  size_t size = at;
  while (at < word.size()) {
    const auto [code, bytes] = CharacterAt(word, at);
    at += bytes;
    if (code == U'\u00AD') continue;  // A soft hyphen is no part of it.
    const bool final_sigma = code == U'Σ' && at == word.size() && at > 2;
    const char32_t small = IsHan(code)   ? code
                           : final_sigma ? U'ς'
                                         : u_tolower(code);
    // A small letter may have more bytes than its capital.
    if (size + U8_LENGTH(small) > lower.size()) lower.append(U8_MAX_LENGTH, 0);
    U8_APPEND_UNSAFE(lower, size, small);
  }
  lower.resize(size);
}

void NormalLowerCase(std::string_view word, std::string& lower) {
  // No word is longer, and ordering marks takes quadratic time.
  constexpr size_t kMostBytes = 256;
  const auto ascii = [](uint8_t byte) { return byte < 0x80; };
  if (word.size() > kMostBytes || std::ranges::all_of(word, ascii)) {
    return LowerCase(word, lower);
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2& form = *icu::Normalizer2::getNFKCInstance(status);
  if (form.isNormalizedUTF8(word, status)) return LowerCase(word, lower);
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  form.normalizeUTF8(0, word, sink, nullptr, status);
  LowerCase(normal, lower);
}

}  // namespace pith
