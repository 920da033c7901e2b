// Identifies a language: English by its commonest words, the rest by CLD2.

#include <algorithm>
#include <cstdio>  // CLD2's header needs FILE.
#include <string>
#include <utility>

#include <cld2/public/compact_lang_det.h>
#include <unicode/utf.h>

#include "engine/text/characters.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

// Calls `visit` with each block that is prose.
template <typename Visit>
void ForEachBlock(std::span<const Prose> texts, Visit visit) {
  for (const Prose& prose : texts) {
    for (const Block& block : prose.blocks()) {
      if (block.IsProse()) visit(prose.TextOf(block));
    }
  }
}

// At least so many slices of the prose, spread evenly, since a text often
// starts with a notice or an abstract in another language.
std::string Sample(std::span<const Prose> texts, size_t slices) {
  constexpr size_t kSliceBytes = 100;
  size_t total = 0;
  ForEachBlock(texts, [&](std::string_view text) { total += text.size(); });
  // A long text can afford more, and is likelier to be translated in part.
  slices += std::min<size_t>(total / 4000 * slices / 2, 40);
  const size_t gap =
      total > slices * kSliceBytes ? total / slices - kSliceBytes : 0;
  std::string sample;
  sample.reserve(slices * (kSliceBytes + 8));
  size_t skip = gap / 2;
  size_t take = kSliceBytes;
  ForEachBlock(texts, [&](std::string_view text) {
    while (skip < text.size()) {
      size_t end = std::min(skip + take, text.size());
      take -= end - skip;
      while (skip < end && IsContinuation(text[skip])) ++skip;
      while (end < text.size() && IsContinuation(text[end])) ++end;
      sample.append(text, skip, end - skip) += ' ';
      skip = end + (take == 0 ? gap : 0);
      if (take == 0) take = kSliceBytes;
    }
    skip -= text.size();
  });
  return sample;
}

// A quarter of English words are telltales, and under 6% of any other's.
bool PlainlyEnglish(std::string_view sample) {
  static const Language& english = LanguageOf("en");
  WordScanner words;
  words.Scan(sample);
  size_t wanted = std::max<size_t>(2, (words.size() + 5) / 6);
  for (size_t i = 0; i < words.size() && wanted > 0; ++i) {
    wanted -=
        words[i].size() <= 4 && (english.ClassesOf(words[i]) & kTelltale) != 0;
  }
  return wanted == 0;
}

// CLD2 refuses a whole sample for one control character or noncharacter.
std::string WithoutControls(std::string_view sample) {
  std::string clean(sample);
  for (size_t at = 0; at < sample.size();) {
    const auto [code, size] = CharacterAt(sample, at);
    if (code < 0x20 || code - 0x7F < 0x21 || U_IS_UNICODE_NONCHAR(code)) {
      clean.replace(at, size, size, ' ');
    }
    at += size;
  }
  return clean;
}

// Empty if it is not sure.
std::string AskCld2(std::string_view text) {
  const std::string sample = WithoutControls(text);
  bool reliable = false;
  int checked = 0;
  // CLD2 is undefined on noncharacters, which the checking form refuses.
  const CLD2::Language found = CLD2::DetectLanguageCheckUTF8(
      sample.c_str(), static_cast<int>(sample.size()), /*is_plain_text=*/true,
      &reliable, &checked);
  if (!reliable || found == CLD2::UNKNOWN_LANGUAGE) return "";
  if (found >= CLD2::X_Common) return "";  // Only a script.
  // CLD2 has their withdrawn codes.
  if (found == CLD2::HEBREW) return "he";
  if (found == CLD2::JAVANESE) return "jv";
  return LanguageCode(CLD2::LanguageCode(found)).value_or("");
}

}  // namespace

std::string IdentifyLanguage(std::span<const Prose> texts) {
  if (PlainlyEnglish(Sample(texts, 2))) return "en";
  std::string sample;
  // CLD2 takes ten times as long a byte as all the rest of the analysis.
  for (const size_t slices : {3, 12}) {
    const std::string smaller = std::exchange(sample, Sample(texts, slices));
    if (sample == smaller || PlainlyEnglish(sample)) break;
    if (std::string code = AskCld2(sample); !code.empty()) return code;
  }
  return "en";
}

}  // namespace pith
