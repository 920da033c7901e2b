#include "engine/text/sentences/sentence_end.h"

#include <algorithm>

#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/text/sentences/abbreviations.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/sentences/stopless.h"

namespace pith {
namespace {

constexpr size_t kNone = std::string_view::npos;

// No rule looks further than this from a stop, which keeps the time linear.
constexpr size_t kReach = 120;

std::string_view WordAt(std::string_view text, size_t at) {
  return text.substr(at, SkipWhile(text, at, IsWordCharacter) - at);
}

// A run of stops that may end the sentence with which `text` starts.
class Candidate {
 public:
  Candidate(std::string_view text, size_t stop, const Language& language)
      : text_(text),
        language_(language),
        stop_(stop),
        closers_(stop + 1),
        end_(closers_),
        next_(stop + 2),
        word_(next_) {
    // Nearly always, one space and a word follow one stop.
    if (At(end_) == ' ' && IsWordCharacter(At(word_))) return;
    closers_ = SkipStops(stop);
    end_ = SkipClosers(closers_);
    const size_t note = SkipNoteNumber(text, end_);
    if (note > end_ && !(language.ClassesOfWritten(WordBefore()) &
                         (kLeadsOn | kLeadsNumber | kAbbreviation)))
      end_ = note;
    end_ = SkipAfterthoughts(end_);
    next_ = SkipWhile(text, end_, IsSpace);
    word_ = SkipToWord(text, next_);
  }

  size_t end() const { return end_; }
  size_t next_word() const { return word_; }

  bool EndsSentence() const {
    if (word_ == text_.size() || IsAnyOf(At(next_), U",;:，、") || InAside()) {
      return false;
    }
    const char32_t mark = Before(closers_);
    if (IsPlainStop(mark)) {
      return !(Quoted() && QuoteRunsOn());
    }
    if (next_ == end_) return LostItsSpace();
    if (mark == U'…' || (mark == '.' && closers_ - stop_ > 1)) {
      return EllipsisEnds();
    }
    return mark == '.' ? DotEnds() : ExclamationEnds();
  }

 private:
  char32_t At(size_t at) const { return CharacterAt(text_, at).code; }
  char32_t Before(size_t at) const { return CharacterBefore(text_, at).code; }
  bool Quoted() const { return end_ > closers_; }
  bool LowerFollows() const {
    return IsLower(At(word_)) && !IsAddress(text_.substr(word_));
  }

  std::string_view NextWord() const { return WordAt(text_, word_); }

  // With its inner dots, as in "U.S".
  std::string_view WordBefore() const {
    size_t left = 24;
    const size_t begin = SkipBackWhile(text_, stop_, [&](char32_t code) {
      return left-- > 0 && (IsWordCharacter(code) || code == '.');
    });
    return text_.substr(begin, stop_ - begin);
  }

  size_t SkipStops(size_t at) const {
    at = SkipWhile(text_, at + CharacterAt(text_, at).size, IsStop);
    while (At(at) == ' ' && IsStop(At(at + 1)) &&
           (Before(at) != '.' || At(at + 1) == '.') && !IsStop(At(at + 2)) &&
           !IsWordCharacter(At(at + 2))) {
      at += 1 + CharacterAt(text_, at + 1).size;
    }
    return at;
  }

  // Footnote marks and emoticons, which belong to what comes before them.
  size_t SkipAfterthoughts(size_t at) const {
    while (true) {
      at = SkipFootnotes(text_, at);
      const size_t apart = SkipWhile(text_, at, IsSpace);
      size_t end = SkipEmoticon(text_, apart);
      if (At(apart) == '[' && !IsLetter(At(apart + 1))) {
        end = SkipFootnotes(text_, apart);
        // "[3] showed that" starts a sentence.
        const char32_t next = At(SkipWhile(text_, end, IsSpace));
        if (IsLower(next) || next == ',') return at;
      }
      if (end == apart) return at;
      at = end;
    }
  }

  size_t SkipClosers(size_t at) const {
    const bool spaceless = IsPlainStop(Before(at));
    const auto closes = [&](char32_t code) {
      return IsClosingBracket(code) ||
             (IsQuote(code) && !(spaceless && IsAnyOf(code, U"“‘「『")));
    };
    at = SkipWhile(text_, at, closes);
    // (It was raining!). has a second stop.
    if (!IsStop(Before(at)) && IsStop(At(at))) {
      return SkipWhile(text_, SkipWhile(text_, at, IsStop), closes);
    }
    // French, and text that a tokeniser wrote, set a space before a closer.
    const size_t apart = SkipWhile(text_, at, IsSpace);
    const size_t end = SkipWhile(text_, apart, closes);
    if (end > apart && At(apart) == U'»' && IsAnyOf(At(end), U".,;:")) {
      return SkipWhile(text_, end, IsStop);
    }
    if (end == apart || (end < text_.size() && !IsSpace(At(end)))) return at;
    const bool opens =
        At(apart) == '"'
            ? std::ranges::count(Behind(at, 4 * kReach), '"') % 2 == 0
            : IsAnyOf(At(apart), U"«“„‘‹`");
    return opens ? at : end;
  }

  std::string_view Behind(size_t end, size_t bytes) const {
    const size_t size = std::min(end, bytes);
    return text_.substr(end - size, size);
  }

  // Whether it is within short brackets that opened in mid-sentence.
  bool InAside() const {
    const std::string_view ahead = text_.substr(end_, kReach);
    const auto inside = [&](std::string_view open, std::string_view close) {
      const size_t closing = ahead.find(close);
      if (closing == kNone || ahead.find(open) < closing) return false;
      const std::string_view behind = Behind(end_, kReach);
      const size_t opening = behind.rfind(open);
      // A title may open its sentence, where a whole sentence may be in
      // brackets.
      return opening != kNone &&
             (behind.data() + opening > text_.data() || open == "《") &&
             behind.find(close, opening) == kNone;
    };
    return IsPlainStop(Before(closers_))
               ? inside("「", "」") || inside("（", "）") ||
                     inside("《", "》") ||
                     (inside("“", "”") && IsEmbeddedQuote())
               : inside("(", ")");
  }

  // Whether the last “ opened within a clause, and not after 说： or a stop.
  bool IsEmbeddedQuote() const {
    const std::string_view behind = Behind(stop_, kReach);
    const size_t opening = behind.rfind("“");
    return opening != kNone && behind.find("”", opening) == kNone &&
           IsUnspaced(Before(stop_ - behind.size() + opening)) &&
           Before(stop_ - behind.size() + opening) != U'说';
  }

  // 「…。」と言った, 他喊着“加油！”跑了, and “你来吗？”老师问。
  bool QuoteRunsOn() const {
    if (IsAnyOf(At(next_), U"とっのを")) return true;
    if (!IsUnspaced(At(next_))) return false;
    if (IsEmbeddedQuote()) return true;
    constexpr size_t kLongestReport = 12;
    size_t left = kLongestReport;
    const size_t end = SkipWhile(text_, next_, [&](char32_t code) {
      return left-- > 0 && IsUnspaced(code);
    });
    return IsAnyOf(At(end), U"。，") &&
           IsAnyOf(Before(end), U"问問说說道答喊叫嚷");
  }

  bool OpenerFollows() const { return IsOpenerAt(text_, word_, language_); }

  // "…in June.Traders will…", but not a file's or a function's name.
  bool LostItsSpace() const {
    if (Before(closers_) == U'．' || IsUnspaced(Before(stop_))) {
      return IsUnspaced(At(next_));
    }
    if (word_ != next_ || !IsUpper(At(word_))) return false;
    const std::string_view left = WordBefore();
    const size_t begin = stop_ - left.size();
    const size_t end =
        SkipWhile(text_, word_ + CharacterAt(text_, word_).size, IsLower);
    const bool dot = At(stop_) == '.';
    if (left.size() < 2 || left.contains('.') || IsUpper(Before(stop_)) ||
        !(IsSpace(Before(begin)) || (begin == 0 && !dot)) ||
        !(IsSpace(At(end)) || IsAnyOf(At(end), U",'’")) ||
        (language_.ClassesOfWritten(left) & (kLeadsOn | kAbbreviation))) {
      return false;
    }
    if (OpenerFollows()) return true;
    // But for "Yahoo!Mail", no name has these marks within it.
    if (!dot && (At(stop_) == '?' || IsLower(At(begin)))) return true;
    const std::string_view around =
        text_.substr(stop_ - std::min(stop_, kReach), 2 * kReach);
    return left.size() > 2 && end - word_ > 2 && !around.contains(". ") &&
           std::ranges::count(Behind(stop_, kReach), ' ') >= 4;
  }

  bool EllipsisEnds() const {
    return IsUpper(At(word_)) || IsAddress(text_.substr(word_));
  }

  bool ExclamationEnds() const {
    if (!LowerFollows()) return !(Quoted() && ReportFollows());
    if (Quoted()) return false;
    if (IsLower(At(0))) return true;
    // French reports speech within its quotes: « Viens ! dit-il. »
    if (language_.code == "fr") return false;
    // As in "Yahoo! said" and "but, alas! the door was shut".
    const size_t before = stop_ - WordBefore().size();
    const bool is_inner =
        Behind(before, 2) == ", " || (IsUpper(At(before)) && !NextIsPersonal());
    return !(is_inner && At(stop_) == '!' && closers_ == stop_ + 1);
  }

  // Such a word starts a sentence, even if it is typed without a capital.
  bool NextIsPersonal() const {
    return language_.ClassesOfWritten(NextWord()) &
           (kSpeakerOrHearer | kSpeakers | kPronoun | kConnective);
  }

  // "Why?" Ada asked.
  bool ReportFollows() const {
    const size_t verb = SkipWhile(text_, word_ + NextWord().size(), IsSpace);
    return word_ == next_ && (verb == word_ + 2 || !OpenerFollows()) &&
           (language_.ClassesOfWritten(WordAt(text_, verb)) & kReporting);
  }

  bool DotEnds() const {
    const std::string_view word = WordBefore();
    if (word.empty()) return !LowerFollows() || IsSpace(Before(stop_));
    if (IsDigit(Before(stop_))) return NumberEnds(word);
    const uint32_t classes = language_.ClassesOfWritten(word);
    // The apostrophe of "Warner Bros.' film" closes no quotation.
    const bool possessive =
        (classes & kAbbreviation) && IsAnyOf(At(closers_), U"'’");
    if (Quoted() && !possessive) return !LowerFollows();
    if (classes & kLeadsOn) return false;
    if (classes & kTrailsOff) return IsUpper(At(word_));
    if ((classes & kLeadsNumber) && NumberFollows()) return false;
    if ((classes & kAbbreviation) || IsInitials(word)) return OpenerFollows();
    return (classes & kStopWord) || !IsUnlistedAbbreviation(word);
  }

  bool IsUnlistedAbbreviation(std::string_view word) const {
    if (IsAnyOf(Before(stop_ - word.size()), U"'’")) return false;
    const bool english = language_.code == "en";
    const bool capital =
        IsUpper(At(stop_ - word.size())) && IsLower(Before(stop_));
    const size_t letters = CountCharacters(word);
    if (LowerFollows()) {
      // English is often typed without capitals, so it takes more to be sure.
      const size_t longest = !english ? 6 : capital ? 5 : 3;
      return letters <= longest && !IsLower(At(0)) && !NextIsPersonal();
    }
    if (!english && IsCommonTitle(word)) return true;
    if (LooksAbbreviated(word, language_)) return !OpenerFollows();
    return capital && letters <= 6 && CitationFollows();
  }

  // "Civ. P. 56", "Ann. § 12" and "Pty. Ltd. wrote".
  bool CitationFollows() const {
    if (At(next_) == U'§') return true;
    const std::string_view next = NextWord();
    const size_t end = word_ + next.size();
    if (word_ != next_ || !IsUpper(At(word_)) || At(end) != '.' ||
        At(end + 1) != ' ')
      return false;
    const uint32_t classes = language_.ClassesOfWritten(next);
    const char32_t after = At(end + 2);
    return (next.size() == 1 && IsDigit(after)) ||
           ((classes & kAbbreviation) && IsLower(after));
  }

  bool NumberFollows() const {
    const std::string_view word = NextWord();
    return std::ranges::any_of(word, IsAsciiDigit) ||
           (word.find_first_not_of("IVX") == kNone && word != "I");
  }

  bool NumberEnds(std::string_view number) const {
    // It may number the sentence, or the first item after a colon.
    const size_t before = SkipBackWhile(
        text_, stop_ - number.size(),
        [](char32_t code) { return IsSpace(code) || code == '*'; });
    if (before == 0 || (Before(before) == ':' && number == "1")) return false;
    // A quoted title, as in: see “Item 7. Results”.
    const size_t label = SkipBackWhile(text_, before, IsLetter);
    if (!Quoted() && label < before && IsUpper(At(label)) &&
        IsQuote(Before(label)))
      return false;
    // Where sentences start with capitals, a small letter shows an ordinal.
    if (language_.code != "en" && LowerFollows() && !IsLower(At(0)))
      return false;
    const bool ordinal =
        language_.dotted_ordinals && (number.size() <= 3 || LowerFollows());
    return !ordinal || OpenerFollows();
  }

  // "J", "U.S" or "Ph.D", but not the last letter of "don't".
  bool IsInitials(std::string_view word) const {
    const size_t dot = word.rfind('.');
    if (dot != kNone) {
      return dot > 0 && !IsDigit(word[dot - 1]) &&
             CountCharacters(word.substr(dot + 1)) <= 2 && word.size() <= 12 &&
             CountCharacters(word.substr(0, word.find('.'))) <= 2;
    }
    const Character letter = CharacterAt(word, 0);
    const char32_t before = Before(stop_ - word.size());
    return letter.size == word.size() && !IsAnyOf(before, U"'’&/°") &&
           (IsUpper(letter.code) || IsLower(letter.code));
  }

  std::string_view text_;
  const Language& language_;
  size_t stop_;     // The first stop.
  size_t closers_;  // After the stops: quotes, brackets and footnote marks.
  size_t end_;      // After those.
  size_t next_;     // After the white space.
  size_t word_;     // The next word.
};

// A speaker breaks off and starts anew: "so maybe -- That is mine". Gives the
// end of the dash at `at`, or 0.
size_t EndAtDash(std::string_view text, size_t at, const Language& language) {
  const std::string_view rest = text.substr(at);
  if (language.code != "en" ||
      !(rest.starts_with("-- ") || rest.starts_with("— ")))
    return 0;
  const size_t end = text.find(' ', at);
  const std::string_view opener = WordAt(text, end + 1);
  const size_t before = SkipBackWhile(text, at - 1, IsWordCharacter);
  // Not "OSLO -- The", "so -- I think" or "a book -- The Hobbit".
  return IsLower(CharacterAt(text, before).code) && opener != "I" &&
                 IsOpenerAt(text, end + 1, language) &&
                 !IsUpper(CharacterAt(text, end + opener.size() + 2).code)
             ? end
             : 0;
}

}  // namespace

bool IsOpenerAt(std::string_view text, size_t at, const Language& language) {
  const std::string_view word = WordAt(text, at);
  const bool initial =
      word.size() == 1 && CharacterAt(text, at + 1).code == '.';
  return IsUpper(CharacterAt(text, at).code) && !initial &&
         (language.ClassesOfWritten(word) & (kFunctionWord | kConnective));
}

size_t FirstSentenceSize(std::string_view text, const Language& language) {
  if (language.code == "th") return FirstThaiSentenceSize(text);
  const uint8_t question = language.code == "el" ? ';' : '?';
  const auto may_start_stop = [](Lanes lanes) {
    return Within(lanes, '-', '.') | (lanes == '!') | Within(lanes, ':', '?') |
           ((lanes >= 0xD6) & ~Within(lanes, 0xE4, 0xE9));  // Those start Han.
  };
  size_t at = SkipToWord(text, 0);
  while ((at = FindByte(text, at, may_start_stop)) < text.size()) {
    const Character next = CharacterAt(text, at);
    if (next.code == ':') {
      if (const size_t end = EndAroundColon(text, at, language)) return end;
    }
    if (IsAnyOf(next.code, U"-—") && text[at - 1] == ' ') {
      if (const size_t end = EndAtDash(text, at, language)) return end;
    }
    if (!IsStop(next.code) && next.code != question) {
      at += next.size;
      continue;
    }
    const Candidate candidate(text, at, language);
    if (candidate.EndsSentence()) return candidate.end();
    at = candidate.next_word();
  }
  return text.size();
}

}  // namespace pith
