#include "engine/text/words/porter.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace pith {
namespace {

// The last eight bytes of a string as a number, so that one comparison tests a
// suffix.
constexpr uint64_t Tail(std::string_view text) {
  uint64_t tail = 0;
  for (const char c : text.substr(text.size() > 8 ? text.size() - 8 : 0)) {
    tail = tail << 8 | static_cast<unsigned char>(c);
  }
  return tail;
}

struct Rule {
  consteval Rule(std::string_view suffix, std::string_view replacement)
      : tail(Tail(suffix)),
        mask(~uint64_t{0} >> (64 - 8 * suffix.size())),
        length(suffix.size()),
        replacement(replacement) {}

  uint64_t tail;
  uint64_t mask;
  size_t length;
  std::string_view replacement;
};

// A bit for a pair of last bytes. Few words pass a list's mask of them.
constexpr uint64_t EndingBit(char before_last, char last) {
  return uint64_t{1} << (static_cast<unsigned>(before_last * 7 + last) & 63);
}

consteval uint64_t EndingsOf(std::span<const Rule> rules) {
  uint64_t endings = 0;
  for (const Rule& rule : rules) {
    endings |= EndingBit(static_cast<char>(rule.tail >> 8),
                         static_cast<char>(rule.tail));
  }
  return endings;
}

// In each list, a suffix stands before any shorter one that it ends in.
constexpr Rule kStep2[] = {
    {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"},
    {"anci", "ance"},   {"izer", "ize"},    {"bli", "ble"},
    {"alli", "al"},     {"entli", "ent"},   {"eli", "e"},
    {"ousli", "ous"},   {"ization", "ize"}, {"ation", "ate"},
    {"ator", "ate"},    {"alism", "al"},    {"iveness", "ive"},
    {"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"},
    {"iviti", "ive"},   {"biliti", "ble"},  {"logi", "log"}};
constexpr Rule kStep3[] = {{"icate", "ic"}, {"ative", ""},  {"alize", "al"},
                           {"iciti", "ic"}, {"ical", "ic"}, {"ful", ""},
                           {"ness", ""}};
// Less ment, ent and ion, on which the dialects differ.
constexpr Rule kStep4[] = {
    {"al", ""},  {"ance", ""}, {"ence", ""}, {"er", ""},
    {"ic", ""},  {"able", ""}, {"ible", ""}, {"ant", ""},
    {"ou", ""},  {"ism", ""},  {"ate", ""},  {"iti", ""},
    {"ous", ""}, {"ive", ""},  {"ize", ""},  {"ement", ""}};
constexpr Rule kMent[] = {{"ment", ""}};
constexpr Rule kEnt[] = {{"ent", ""}};
constexpr Rule kFulli[] = {{"fulli", "ful"}};

// Whole words.
constexpr Rule kNltkExceptions[] = {
    {"skies", "sky"},       {"dying", "die"},        {"lying", "lie"},
    {"tying", "tie"},       {"news", "news"},        {"innings", "inning"},
    {"inning", "inning"},   {"outings", "outing"},   {"outing", "outing"},
    {"canning", "canning"}, {"cannings", "canning"}, {"howe", "howe"},
    {"proceed", "proceed"}, {"exceed", "exceed"},    {"succeed", "succeed"}};

bool IsVowel(char c, bool after_consonant) {
  return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' ||
         (c == 'y' && after_consonant);
}

// What Porter's conditions ask of a stem.
struct Shape {
  explicit Shape(std::string_view stem) {
    bool after_consonant = false;
    for (const char c : stem) {
      const bool vowel = IsVowel(c, after_consonant);
      measure += static_cast<size_t>(!vowel && (vowels & 1) != 0);
      has_vowel |= vowel;
      vowels = vowels << 1 | static_cast<unsigned>(vowel);
      after_consonant = !vowel;
    }
  }
  bool EndsInConsonant() const { return (vowels & 1) == 0; }

  size_t measure = 0;   // Vowels that a consonant follows.
  unsigned vowels = 0;  // A bit for each letter, the last one lowest.
  bool has_vowel = false;
};

class Stemmer {
 public:
  Stemmer(std::string& word, PorterDialect dialect)
      : word_(word), nltk_(dialect == PorterDialect::kNltk) {}

  void Run() {
    Step1a();
    Step1b();
    Step1c();
    Step2();
    Apply<kStep3>(1);
    Step4();
    Step5();
  }

 private:
  bool Ends(std::string_view suffix) const { return word_.ends_with(suffix); }
  void Drop(size_t count) { word_.erase(word_.size() - count); }
  std::string_view Less(size_t count) const {
    return {word_.data(), word_.size() - count};
  }

  bool EndsShort(std::string_view stem) const {
    const unsigned vowels = Shape(stem).vowels;
    if (stem.size() < 3) return nltk_ && vowels == 0b10;
    const char last = stem.back();
    return (vowels & 0b111) == 0b010 && last != 'w' && last != 'x' &&
           last != 'y';
  }

  // Takes the first rule whose suffix fits, and says whether there was one.
  template <const auto& kList>
  bool Apply(size_t least_measure) {
    constexpr uint64_t kEndings = EndingsOf(kList);
    return word_.size() >= 2 &&
           (EndingBit(Less(1).back(), word_.back()) & kEndings) != 0 &&
           Search(kList, least_measure);
  }

  bool Search(std::span<const Rule> rules, size_t least_measure) {
    const uint64_t tail = Tail(word_);
    const auto rule = std::ranges::find_if(
        rules, [tail](const Rule& r) { return (tail & r.mask) == r.tail; });
    if (rule == rules.end()) return false;
    if (Shape(Less(rule->length)).measure >= least_measure) {
      Drop(rule->length);
      word_ += rule->replacement;
    }
    return true;
  }

  void Step1a() {
    if (!Ends("s") || Ends("ss")) return;
    const bool keeps_e = nltk_ && word_.size() == 4;
    Drop(Ends("sses") || (Ends("ies") && !keeps_e) ? 2 : 1);
  }

  void Step1b() {
    if (nltk_ && Ends("ied")) return Drop(word_.size() == 4 ? 1 : 2);
    if (Ends("eed")) return Drop(Shape(Less(3)).measure > 0 ? 1 : 0);
    const size_t suffix = Ends("ed") ? 2 : Ends("ing") ? 3 : 0;
    if (suffix == 0) return;
    const Shape stem(Less(suffix));
    if (!stem.has_vowel) return;
    Drop(suffix);

    const char last = word_.back();
    if (Less(1).ends_with(last) && stem.EndsInConsonant()) {
      const bool stays_double =
          last == 'l' || last == 's' || last == 'z' || (last == 'y' && !nltk_);
      if (!stays_double) Drop(1);
    } else if (Ends("at") || Ends("bl") || Ends("iz") ||
               (stem.measure == 1 && EndsShort(word_))) {
      word_ += 'e';
    }
  }

  void Step1c() {
    if (!Ends("y")) return;
    const Shape stem(Less(1));
    if (nltk_ ? word_.size() > 2 && stem.EndsInConsonant() : stem.has_vowel) {
      word_.back() = 'i';
    }
  }

  void Step2() {
    if (nltk_) {
      if (Ends("logi")) return Drop(Shape(Less(3)).measure > 0 ? 1 : 0);
      if (Apply<kFulli>(1)) return;
      if (Ends("alli")) Apply<kStep2>(1);
    }
    Apply<kStep2>(1);
  }

  // NLTK takes one suffix, as Porter does. Perl takes up to three.
  void Step4() {
    if (Apply<kStep4>(2) && nltk_) return;
    if (Apply<kMent>(2) && nltk_) return;
    if (Apply<kEnt>(2)) return;
    if ((Ends("sion") || Ends("tion")) && Shape(Less(3)).measure > 1) Drop(3);
  }

  void Step5() {
    if (Ends("e")) {
      const size_t measure = Shape(Less(1)).measure;
      if (measure > 1 || (measure == 1 && !EndsShort(Less(1)))) Drop(1);
    }
    if (Ends("ll") && Shape(word_).measure > 1) Drop(1);
  }

  std::string& word_;
  bool nltk_;
};

}  // namespace

void PorterStem(std::string& word, PorterDialect dialect) {
  if (word.size() <= 3) return;
  if (dialect == PorterDialect::kNltk) {
    const uint64_t tail = Tail(word);
    for (const Rule& exception : kNltkExceptions) {
      if (tail == exception.tail && word.size() == exception.length) {
        word = exception.replacement;
        return;
      }
    }
  }
  Stemmer(word, dialect).Run();
}

}  // namespace pith
