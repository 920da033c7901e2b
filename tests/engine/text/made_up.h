// Random prose for the readers' property tests. A reader must give back each
// word and number of it, under the right speaker.
#pragma once

#include <rapidcheck.h>

#include <string>
#include <string_view>
#include <vector>

#include <absl/strings/str_split.h>

namespace pith {

// Its number makes it unlike any other.
inline std::string MadeUpSentence(int number) {
  std::string sentence = *rc::gen::element<std::string>("The", "Our", "This");
  const int words = *rc::gen::resize(100, rc::gen::inRange(3, 20));
  for (int i = 0; i < words; ++i) {
    sentence += " " + *rc::gen::element<std::string>(
                          "lock", "keeper", "opens", "gates", "and", "of",
                          "café", "naïve", "10-20", "3.5", "€400", "R&D",
                          "well-known", "1,200", "x=2", "water,");
  }
  return sentence + " takes " + std::to_string(number) + " days.";
}

struct Speech {
  std::string speaker;
  std::vector<std::string> sentences;
};

// Two people who take turns, and a third who speaks once.
inline std::vector<Speech> MadeUpConversation() {
  const auto names = *rc::gen::unique<std::vector<std::string>>(
      3, rc::gen::element<std::string>("Ann Lund", "pkoss", "李明",
                                       "Иван Петров", "María de la Cruz",
                                       "bo_2", "O'Neil", "محمد"));
  std::vector<Speech> speeches(
      *rc::gen::resize(100, rc::gen::inRange<size_t>(6, 10)));
  int number = 0;
  for (size_t i = 0; i < speeches.size(); ++i) {
    speeches[i].speaker = names[i == 3 ? 2 : i % 2];
    speeches[i].sentences.resize(
        *rc::gen::resize(100, rc::gen::inRange<size_t>(1, 4)));
    for (std::string& sentence : speeches[i].sentences)
      sentence = MadeUpSentence(++number);
  }
  return speeches;
}

inline std::vector<std::string> LinesOf(const std::vector<Speech>& speeches) {
  std::vector<std::string> lines;
  for (const Speech& speech : speeches) {
    for (const std::string& sentence : speech.sentences)
      lines.push_back(speech.speaker + ": " + sentence);
  }
  return lines;
}

// In lines of at most `width` bytes.
inline std::string Wrapped(const std::string& text, size_t width) {
  std::string wrapped;
  size_t line = 0;
  for (const auto word : absl::StrSplit(text, ' ')) {
    if (!wrapped.empty()) {
      const bool fits = wrapped.size() - line + 1 + word.size() <= width;
      wrapped += fits ? ' ' : '\n';
      if (!fits) line = wrapped.size();
    }
    wrapped.append(word.data(), word.size());
  }
  return wrapped;
}

}  // namespace pith
