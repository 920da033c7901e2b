#include "client/files/pdf/hyphens.h"

#include <algorithm>
#include <vector>

#include "engine/text/characters.h"
#include "engine/text/phrases.h"

namespace pith::client::pdf {
namespace {

// English words that mostly take a true hyphen after them, and before them.
constexpr Phrases kOpeners(
    "all|best|cross|five|four|full|half|high|ill|large|long|low|non|one|open|"
    "part|real|self|short|small|third|three|two|well");
constexpr Phrases kClosers(
    "based|driven|free|known|level|oriented|related|scale|specific|term|wide");

// What ends a word and is none, though a document may have it in a formula.
constexpr Phrases kSuffixes(
    "al|ed|er|est|ing|ly|ial|ner|ment|ness|able|ful|less");

// Words that mostly close up with the next.
constexpr Phrases kPrefixes(
    "any|inter|out|over|some|sub|there|trans|under|with");

bool IsHyphen(char32_t code) { return IsAnyOf(code, U"-‐"); }

// The word before the hyphen that ends a line, or "".
std::string_view HeadOf(std::string_view line) {
  const Character last = CharacterBefore(line, line.size());
  if (!IsHyphen(last.code)) return "";
  line.remove_suffix(last.size);
  return line.substr(SkipBackWhile(line, line.size(), IsWordCharacter));
}

std::string_view TailOf(std::string_view next) {
  return next.substr(0, SkipWhile(next, 0, IsWordCharacter));
}

}  // namespace

Hyphens::Hyphens(std::span<const Paragraph> paragraphs) {
  std::vector<std::string> broken;
  size_t lines = 0;
  for (const Paragraph& paragraph : paragraphs) {
    std::string_view head;
    for (const Line* line : paragraph.lines) {
      const std::string text = Lower(line->text);
      size_t at = head.empty() ? 0 : TailOf(text).size();
      if (at > 0) broken.push_back(Lower(head) + text.substr(0, at));
      head = HeadOf(line->text);
      size_t last = 0;
      while ((at = SkipToWord(text, at)) < text.size()) {
        const size_t end = SkipWhile(text, at, IsWordCharacter);
        if (!head.empty() && SkipToWord(text, end) == text.size()) break;
        words_.emplace(text, at, end - at);
        if (at > 0 && text[at - 1] == '-')
          words_.emplace(text, last, end - last);
        last = at;
        at = end;
      }
      ++lines;
    }
  }
  // A word processor breaks no words unless it is told to. A short text cannot
  // show that.
  constexpr size_t kEnoughLines = 100;
  const size_t proven = std::ranges::count_if(
      broken, [&](const std::string& word) { return words_.contains(word); });
  breaks_words_ = lines < kEnoughLines || proven * 5 > broken.size();
}

Joint Hyphens::Between(std::string_view line, std::string_view next) const {
  const Character last = CharacterBefore(line, line.size());
  const char32_t before = CharacterBefore(line, line.size() - last.size).code;
  const char32_t first = CharacterAt(next, 0).code;
  if (last.code == U'\u00AD') return Joint::kDropHyphen;
  if (HeadOf(line).empty()) {
    const bool tight =
        IsAnyOf(last.code, U"–—/") && before != ' ' && before != 0;
    const bool unspaced =
        (IsUnspaced(last.code) || IsAnyOf(last.code, U"、，。")) &&
        IsUnspaced(first);
    return tight || unspaced ? Joint::kNothing : Joint::kSpace;
  }
  const std::string head = Lower(HeadOf(line));
  const std::string tail = Lower(TailOf(next));
  if (!IsLetter(before) || !IsLetter(first)) return Joint::kNothing;
  const bool whole = words_.contains(head + tail);
  if (words_.contains(head + "-" + tail)) return Joint::kNothing;
  if (whole) return Joint::kDropHyphen;
  // "short- and long-term"
  if (tail == "and" || tail == "or" || tail == "und" || tail == "oder")
    return Joint::kSpace;
  if (kSuffixes.Has(tail) ||
      (breaks_words_ && IsLower(first) && kPrefixes.Has(head)))
    return Joint::kDropHyphen;
  const bool compound = (IsUpper(first) && !IsUpper(before)) ||
                        CountCharacters(head) == 1 || kOpeners.Has(head) ||
                        kClosers.Has(tail) ||
                        (head.size() > 2 && tail.size() > 2 &&
                         words_.contains(head) && words_.contains(tail));
  return compound || !breaks_words_ ? Joint::kNothing : Joint::kDropHyphen;
}

}  // namespace pith::client::pdf
