#include "client/files/pdf/letters.h"

#include <algorithm>
#include <memory>

#include <absl/strings/str_replace.h>
#include <unicode/normalizer2.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "engine/text/characters.h"

namespace pith::client::pdf {
namespace {

bool IsRightToLeft(char32_t code) {
  const UCharDirection direction = u_charDirection(static_cast<UChar32>(code));
  return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
}

// Ligatures, Arabic letters in their shapes, and radicals that some fonts give
// for Chinese characters.
bool IsPresentationForm(UChar32 code) {
  return (0xFB00 <= code && code <= 0xFDFF) ||
         (0xFE70 <= code && code <= 0xFEFC) ||
         (0x2F00 <= code && code <= 0x2FDF);
}

bool IsInvisible(UChar32 code) {
  return u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) || code == 0x200B ||
         code == 0xFEFF;
}

icu::UnicodeString InLogicalOrder(const icu::UnicodeString& visual,
                                  bool right_to_left) {
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi(ubidi_open(),
                                                      ubidi_close);
  ubidi_setReorderingMode(bidi.get(), UBIDI_REORDER_INVERSE_LIKE_DIRECT);
  ubidi_setPara(bidi.get(), visual.getBuffer(), visual.length(),
                right_to_left ? 1 : 0, nullptr, &error);
  const auto reordered = [&](uint16_t options) {
    icu::UnicodeString logical;
    const int32_t size =
        ubidi_writeReordered(bidi.get(), logical.getBuffer(visual.length()),
                             visual.length(), options, &error);
    logical.releaseBuffer(U_SUCCESS(error) ? size : 0);
    return logical;
  };
  // Some writers name a bracket by its shape, and some by its meaning.
  icu::UnicodeString logical = reordered(0);
  const int32_t close = logical.indexOf(u')');
  if (close >= 0 && close < logical.indexOf(u'('))
    logical = reordered(UBIDI_DO_MIRRORING);
  return U_SUCCESS(error) ? logical : visual;
}

std::string Shifted(std::string_view word, std::u32string_view forms,
                    std::string_view mark) {
  constexpr std::u32string_view kPlain = U"0123456789+-−(),";
  icu::UnicodeString shifted;
  for (size_t at = 0; at < word.size(); at += CharacterAt(word, at).size) {
    const size_t index = kPlain.find(CharacterAt(word, at).code);
    if (index == kPlain.npos) return std::string(mark) + std::string(word);
    shifted.append(static_cast<UChar32>(forms[index]));
  }
  std::string text;
  return shifted.toUTF8String(text);
}

}  // namespace

bool RunsRightToLeft(std::string_view text) {
  int balance = 0;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = CharacterAt(text, at);
    // Names in Latin letters are often longer than the words around them.
    if (IsLetter(code)) balance += code >= 0x80 && IsRightToLeft(code) ? 3 : -1;
    at += size;
  }
  return balance > 0;
}

std::string Letters(std::string_view glyphs) {
  if (std::ranges::all_of(
          glyphs, [](char byte) { return ' ' <= byte && byte < 0x7F; })) {
    return std::string(glyphs);
  }
  icu::UnicodeString text = icu::UnicodeString::fromUTF8(glyphs);
  const bool mixed = SkipWhile(glyphs, 0, [](char32_t code) {
                       return !IsRightToLeft(code);
                     }) < glyphs.size();
  if (mixed) text = InLogicalOrder(text, RunsRightToLeft(glyphs));
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2& compatible =
      *icu::Normalizer2::getNFKCInstance(error);
  icu::UnicodeString plain;
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 code = text.char32At(at);
    if (IsPresentationForm(code)) {
      plain += compatible.normalize(icu::UnicodeString(code), error);
    } else if (!IsInvisible(code)) {
      plain.append(u_charType(code) == U_CONTROL_CHAR ? UChar32{0xFFFD} : code);
    }
  }
  std::string letters;
  icu::Normalizer2::getNFCInstance(error)
      ->normalize(plain, error)
      .toUTF8String(letters);
  if (!mixed) return letters;
  // The two letters of the lam-alef ligature were in order before the line was
  // turned. After the article this shows, as no word has two alefs in a row.
  return absl::StrReplaceAll(
      letters,
      {{"اال", "الا"}, {"األ", "الأ"}, {"اإل", "الإ"}, {"اآل", "الآ"}});
}

std::string Raised(std::string_view word, bool after_digit) {
  const bool ordinal = word == "st" || word == "nd" || word == "rd" ||
                       word == "th" || word == "e" || word == "er";
  return Shifted(word, U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾,",
                 after_digit && !ordinal && HasWord(word) ? "^" : "");
}

std::string Lowered(std::string_view word, bool after_digit) {
  return after_digit ? Shifted(word, U"₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎,", "_")
                     : std::string(word);
}

}  // namespace pith::client::pdf
