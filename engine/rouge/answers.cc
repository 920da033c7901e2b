#include "engine/rouge/answers.h"

#include <algorithm>
#include <string>

#include "engine/text/characters.h"

namespace pith::rouge {
namespace {

// The words in lower case, with a space before and after each. A character of a
// script without spaces counts as a word.
std::string SpacedWords(std::string_view text) {
  const auto spaced = [](char32_t code) {
    return IsWordCharacter(code) && !IsUnspaced(code);
  };
  std::string words = " ";
  std::string lower;
  for (size_t at = SkipToWord(text, 0); at < text.size();) {
    const Character first = CharacterAt(text, at);
    const size_t end =
        spaced(first.code) ? SkipWhile(text, at, spaced) : at + first.size;
    NormalLowerCase(text.substr(at, end - at), lower);
    (words += lower) += ' ';
    at = SkipToWord(text, end);
  }
  return words;
}

}  // namespace

double AnswersKept(std::string_view summary,
                   std::span<const std::string_view> answers,
                   std::span<const std::string_view> evidence) {
  const std::string words = SpacedWords(summary);
  const auto is_kept = [&](std::string_view wanted) {
    if (HasWord(wanted)) return words.contains(SpacedWords(wanted));
    wanted = Trim(wanted);  // Such as "%".
    return !wanted.empty() && summary.contains(wanted);
  };
  if (evidence.empty()) return std::ranges::any_of(answers, is_kept) ? 1 : 0;
  return static_cast<double>(std::ranges::count_if(evidence, is_kept)) /
         evidence.size();
}

int WordsAtCut(size_t text_words, double cut) {
  constexpr size_t kMostCounted = 3000;
  constexpr int kLeast = 30;
  return std::max(static_cast<int>(std::min(text_words, kMostCounted) / cut),
                  kLeast);
}

}  // namespace pith::rouge
