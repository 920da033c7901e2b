#include "engine/text/sentences/abbreviations.h"

#include <algorithm>

#include "engine/text/characters.h"
#include "engine/text/keywords.h"

namespace pith {
namespace {

constexpr size_t kLongest = 6;

bool IsVowel(char letter) { return IsAnyOf(letter | 0x20, U"aeiouy"); }

// No English word ends so, as the "gr" of "Engr" and the "sst" of "Asst" do.
bool HasUnspeakableEnd(std::string_view word) {
  const char last = word.back();
  const char before = word[word.size() - 2];
  return (IsAnyOf(last, U"lnr") && IsAnyOf(before, U"bcdfkptv")) ||
         (last == 'r' && IsAnyOf(before, U"gmn")) ||
         (last == 'g' && IsAnyOf(before, U"dfkpt")) || word.ends_with("sst");
}

}  // namespace

bool IsCommonTitle(std::string_view word) {
  static constexpr Keywords<64> kTitles = {
      {1,
       "arch assoc bc dipl doc doç dr dra ing inż judr mgr mr mrs mudr mvdr "
       "paeddr phdr prof rndr sv"}};
  return kTitles.Find(word) != 0;
}

bool LooksAbbreviated(std::string_view word, const Language& language) {
  const auto small = [](char letter) { return 'a' <= letter && letter <= 'z'; };
  if (word.size() < 2 || word.size() > kLongest ||
      !IsUpper(static_cast<uint8_t>(word[0])) ||
      !std::ranges::all_of(word.substr(1), small)) {
    return false;
  }
  // "Mm" and "Shh" are cries, and Slavic names such as "Vlk" need no vowel.
  if (word.find_first_not_of("HMSZhmz") == std::string_view::npos) return false;
  if (language.code.empty()) return false;
  return std::ranges::none_of(word, IsVowel) ||
         (language.code == "en" && HasUnspeakableEnd(word));
}

}  // namespace pith
