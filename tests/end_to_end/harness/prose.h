#pragma once

#include <cmath>
#include <random>
#include <string>
#include <string_view>

namespace pith::testing {

// At least `bytes` of made-up sentences, whose words are about as varied as
// those of English prose.
inline std::string Prose(size_t bytes, unsigned seed = 1) {
  constexpr std::string_view kFunctionWords[] = {"the", "of", "and", "to",
                                                 "in",  "a",  "was", "that"};
  constexpr std::string_view kSyllables[] = {"ba",  "con", "del", "fi", "gor",
                                             "lan", "mi",  "nor", "pe", "ra",
                                             "sto", "ter", "vi"};
  std::minstd_rand random(seed);
  std::string text;
  while (text.size() < bytes) {
    text += "The";
    for (size_t words = 8 + random() % 24; words > 0; --words) {
      text += ' ';
      if (random() % 5 < 2) {
        text += kFunctionWords[random() % std::size(kFunctionWords)];
        continue;
      }
      // Zipf's law, over 20,000 words.
      auto word =
          static_cast<size_t>(13 * std::pow(1500, random() % 10'000 / 1e4));
      for (; word > 0; word /= std::size(kSyllables)) {
        text += kSyllables[word % std::size(kSyllables)];
      }
    }
    text += random() % 5 == 0 ? ".\n\n" : ". ";
  }
  return text;
}

}  // namespace pith::testing
