#include "engine/text/formats/transcript/speakers.h"

#include <algorithm>
#include <optional>

#include "engine/text/characters.h"
#include "engine/text/formats/transcript/notices.h"
#include "engine/text/formats/transcript/stamp.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/prefixes.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith {
namespace {

constexpr std::string_view kWideColon = "：";

// The first colon that is not within a time, or the size of the text.
size_t FindColon(std::string_view text) {
  const auto may_be_colon = [](Lanes lanes) {
    return (lanes == ':') | (lanes == static_cast<uint8_t>(kWideColon[0]));
  };
  size_t at = FindByte(text, 0, may_be_colon);
  while (at < text.size() &&
         (text[at] == ':' ? IsAsciiDigit(CharacterAt(text, at + 1).code)
                          : !text.substr(at).starts_with(kWideColon))) {
    at = FindByte(text, at + 1, may_be_colon);
  }
  return at;
}

// Where the role or the time that follows a name in brackets begins.
size_t AsideBegin(std::string_view label) {
  return label.ends_with(')') || label.ends_with(']')
             ? std::min(label.find_first_of("(["), label.size())
             : label.size();
}

size_t UnspacedLetters(std::string_view text) {
  size_t letters = 0;
  for (size_t at = 0; at < text.size(); at += CharacterAt(text, at).size) {
    letters += IsUnspaced(CharacterAt(text, at).code);
  }
  return letters;
}

// Whether it has a word such as "the" or "is", as the start of a sentence does.
bool HasFunctionWord(std::string_view label) {
  static const Language& english = LanguageOf("en");
  const auto words = WordsOf(label.substr(0, AsideBegin(label)));
  return words.size() > 1 && std::ranges::any_of(words, [](auto word) {
           return word.size() > 1 &&
                  (english.ClassesOfWritten(word) & kFunctionWord) != 0;
         });
}

}  // namespace

Turn TurnOf(std::string_view text) {
  const std::optional<Stamp> stamp = StampAt(text, 0);
  const size_t begin = stamp ? SkipWhile(text, stamp->end, IsSpace) : 0;
  const std::string_view start = text.substr(begin, kLongestName);
  const size_t colon = FindColon(start);
  if (colon == start.size()) return {.speech = text};
  const bool wide = start[colon] != ':';
  const size_t after = begin + colon + (wide ? kWideColon.size() : 1);
  const size_t speech = SkipWhile(text, after, IsSpace);
  // "http://", and the Chinese for: He said, "...
  if (wide ? IsQuote(CharacterAt(text, speech).code)
           : speech == after && after < text.size()) {
    return {.speech = text};
  }
  std::string_view label = Trim(start.substr(0, colon));
  if (const size_t aside = AsideBegin(label); StampAt(label, aside)) {
    label = Trim(label.substr(0, aside));
  }
  if (!CouldBeName(label)) return {.speech = text};
  return {label, text.substr(speech)};
}

bool CouldBeName(std::string_view text) {
  if (text.size() > kLongestName || !HasWord(text)) return false;
  const auto in_name = [](char32_t code) {
    return code == '.' ||
           (!IsStop(code) && !IsAnyOf(code, U"，、;:={}<>\n\r\v"));
  };
  const std::string_view name = Trim(text.substr(0, AsideBegin(text)));
  // "Jr." and "J." end names, and "Thanks." does not.
  const bool stopped =
      name.ends_with('.') && name.size() - (name.rfind(' ') + 1) > 3;
  return !stopped && AllOf(text, in_name) &&
         std::ranges::count(name, ' ') < 7 && UnspacedLetters(name) <= 16;
}

bool LooksLikeName(std::string_view label) {
  const std::string_view name = Trim(label.substr(0, AsideBegin(label)));
  return IsName(name, 6) && !IsLabel(name) && UnspacedLetters(name) <= 4;
}

void Cast::Count(std::string_view label) {
  ++lines_;
  if (label.empty()) return;
  ++labelled_;
  ++counts_[label];
  repeats_ += label == last_;
  last_ = label;
}

Cast::Verdict Cast::Judge(std::string_view label) const {
  if (label.empty()) return kProse;
  const auto found = counts_.find(label);
  const size_t count = found == counts_.end() ? 0 : found->second;
  const bool all_labelled = labelled_ * 10 >= lines_ * 9 && takes_turns();
  if ((all_labelled && count >= 2) || LooksLikeName(label)) return kSpeaker;
  if (IsLabel(label)) return kProse;
  if (HasFunctionWord(label)) {
    if (count >= 3) return kSpeaker;
    return all_labelled ? kUnsure : kProse;
  }
  const bool is_handle = !label.contains(' ') && UnspacedLetters(label) == 0 &&
                         labelled_ * 2 >= lines_;
  return count >= 2 || all_labelled || is_handle ? kSpeaker : kUnsure;
}

bool Cast::Recurs(std::string_view label) const {
  const auto found = counts_.find(label);
  return found != counts_.end() && found->second >= 2;
}

}  // namespace pith
