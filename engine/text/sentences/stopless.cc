#include "engine/text/sentences/stopless.h"

#include <algorithm>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/sentence_end.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// In words, or in pairs of characters of a script without spaces.
constexpr size_t kShortestPiece = 14;
constexpr size_t kLongestPiece = 36;

// The end of the word at `at`, with the marks that cling to it.
size_t SkipWord(std::string_view text, size_t at) {
  constexpr size_t kLongestAddress = 256;
  const size_t begin = at;
  size_t unspaced = 0;
  while (at < text.size()) {
    const auto [code, size] = CharacterAt(text, at);
    if (IsSpace(code) || (IsUnspaced(code) && ++unspaced > 2)) break;
    at += size;
    if (at - begin > kLongestAddress && !IsWordCharacter(code)) break;
  }
  return at;
}

// How likely a sentence is to end between `end` and the word at `next`.
int PauseBetween(std::string_view text, size_t end, size_t next,
                 const Language& language) {
  const char32_t mark = CharacterBefore(text, end).code;
  if (end == next && IsWordCharacter(mark)) return 0;  // Maybe within a word.
  if (IsAnyOf(mark, U".;:；")) return 5;
  const size_t word_end = SkipWhile(text.substr(0, next + 32), next, IsLetter);
  const uint32_t classes =
      language.ClassesOfWritten(text.substr(next, word_end - next));
  const int comma = IsAnyOf(mark, U",，、،") ? 2 : 0;
  if (classes & kConnective) return comma + 2;
  return comma + ((classes & (kPronoun | kSpeakers | kFiller)) != 0);
}

// The end of the web address around a colon, unless a mark ends it, or 0.
size_t AddressEnd(std::string_view text, size_t colon) {
  const std::string_view before = text.substr(0, colon);
  if (!before.ends_with(" http") && !before.ends_with(" https")) return 0;
  const size_t end = SkipWhile(
      text, colon, [](char32_t code) { return code > ' ' && code < 0x7F; });
  return IsWordCharacter(text[end - 1]) || text[end - 1] == '/' ? end : 0;
}

// The end of the "3/1/2001 09:30 AM" around a colon, or 0.
size_t TimeEnd(std::string_view text, size_t colon) {
  if (colon < 8 || text.size() - colon < 6) return 0;
  const std::string_view half = text.substr(colon + 3, 3);
  const bool dated =
      text[colon - 3] == ' ' && text.substr(colon - 8, 3).contains('/');
  return dated && (half == " AM" || half == " PM") ? colon + 6 : 0;
}

}  // namespace

size_t EndAroundColon(std::string_view text, size_t colon,
                      const Language& language) {
  const size_t address = AddressEnd(text, colon);
  const size_t end =
      std::max({address, TimeEnd(text, colon), SkipEmoticon(text, colon)});
  const size_t next = SkipWhile(text, end, IsSpace);
  if (end == colon || next == end) return 0;
  // An address is often in mid-sentence, before a name.
  const bool starts = address > 0 ? IsOpenerAt(text, next, language)
                                  : IsUpper(CharacterAt(text, next).code);
  return starts || IsAddress(text.substr(next)) ? end : 0;
}

size_t FirstThaiSentenceSize(std::string_view text) {
  constexpr size_t kLeastBytes = 120;
  size_t at = SkipToWord(text, 0) + kLeastBytes;
  while ((at = text.find_first_of(" \n", at)) != kNone) {
    const size_t end = SkipBackWhile(text, at, IsSpace);
    at = SkipWhile(text, at, IsSpace);
    const char32_t next = CharacterAt(text, at).code;
    // ๆ repeats the word before it.
    if (IsUnspaced(CharacterBefore(text, end).code) && IsUnspaced(next) &&
        IsLetter(next) && next != U'ๆ' && text.size() - at > kLeastBytes / 2) {
      return end;
    }
  }
  return text.size();
}

bool IsRunOn(std::string_view sentence) {
  // In characters. Writers who use commas do write very long sentences.
  constexpr size_t kLongestWithoutCommas = 500;
  constexpr size_t kLongest = 1500;
  if (sentence.size() <= kLongestWithoutCommas) return false;
  const size_t characters = CountCharacters(sentence);
  if (characters > kLongest) return true;
  return characters > kLongestWithoutCommas &&
         std::ranges::count(sentence, ',') < 2;
}

size_t FirstPieceSize(std::string_view run_on, const Language& language) {
  size_t best_end = run_on.size();
  int best_pause = -1;
  size_t at = SkipToWord(run_on, 0);
  for (size_t words = 1; words <= kLongestPiece; ++words) {
    const size_t end = SkipWord(run_on, at);
    at = SkipWhile(run_on, end, IsSpace);
    if (at == run_on.size()) return at;
    if (words < kShortestPiece) continue;
    // Of equal pauses the last, if they are none, and else the first.
    const int pause = PauseBetween(run_on, end, at, language);
    if (pause > best_pause || best_pause == 0) {
      best_pause = pause;
      best_end = end;
    }
  }
  // What is left must be more than a few words or marks.
  size_t rest = best_end;
  for (int words = 0; words < 5; ++words) {
    rest = SkipToWord(run_on, rest);
    if (rest == run_on.size()) return rest;
    rest = SkipWord(run_on, rest);
  }
  return best_end;
}

}  // namespace pith
