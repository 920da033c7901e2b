#include "engine/rouge/tokenizer.h"

#include <array>
#include <bit>

#include "engine/rouge/english.h"
#include "engine/rouge/truncation.h"
#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/text/language.h"
#include "engine/text/words.h"

namespace pith::rouge {
namespace {

// What an entry of a hash table takes, at the table's emptiest.
constexpr size_t kEntryBytes = 96;

size_t FindBeyondAscii(std::string_view text, size_t at) {
  return FindByte(text, at, [](Lanes lanes) { return lanes >= 0x80; });
}

}  // namespace

Tokenizer::Tokenizer(const Options& options, std::string_view language)
    : options_(options), language_(language), stemmer_(language) {}

void Tokenizer::Read(std::string_view text, Terms& terms) {
  if (const size_t limit = options_.limit_bytes; limit > 0) {
    Scan(FirstBytes(text, limit), terms.flat, terms.line_ends);
    Scan(FirstBytesByLine(text, limit), terms.lines, terms.line_ends);
    return;
  }
  if (options_.limit_words > 0) {
    text = FirstWords(text, options_.limit_words, options_.mode);
  }
  Scan(text, terms.flat, terms.line_ends);
  terms.lines = terms.flat;
}

// The published scorers take every other character for a separator, except that
// Python's lower case turns two of them into ASCII letters.
std::string_view Tokenizer::KeepAscii(std::string_view text) {
  size_t at = FindBeyondAscii(text, 0);
  if (at == text.size()) return text;
  const bool python = options_.mode == Mode::kRougeScore;
  ascii_.clear();
  for (; at < text.size(); at = FindBeyondAscii(text, 0)) {
    ascii_ += text.substr(0, at);
    const auto [code, size] = CharacterAt(text, at);
    ascii_ += python && code == U'\u212A'   ? "k"
              : python && code == U'\u0130' ? "i "
                                            : " ";
    text.remove_prefix(at + size);
  }
  return ascii_ += text;
}

bool Tokenizer::IsStopWord(const std::string& word) const {
  if (language_ == "en") return IsEnglishStopWord(word);
  return (LanguageOf(language_).ClassesOf(word) & kStopWord) != 0;
}

Term Tokenizer::Learn(std::string_view word) {
  bytes_ += kEntryBytes;
  LowerCase(word, word_);
  if (options_.stop_words && IsStopWord(word_)) return kStopped;
  if (options_.stem && language_ == "en") {
    StemEnglish(word_, options_.mode);
  } else if (options_.stem) {
    stemmer_.Stem(word_);
  }
  bytes_ += word_.size();
  return terms_.try_emplace(word_, terms_.size()).first->second;
}

// `word` is a part of `text`, which lets it be read in one load.
inline Term Tokenizer::Recall(std::string_view text, std::string_view word) {
  if (word.size() > sizeof(Lanes)) [[unlikely]] {
    return Learn(word);
  }
  constexpr LaneTests kPlaces = {0, 1, 2,  3,  4,  5,  6,  7,
                                 8, 9, 10, 11, 12, 13, 14, 15};
  const auto [front, back] = std::bit_cast<std::array<uint64_t, 2>>(
      LoadLanes(text, word.data() - text.data()) &
      (kPlaces < static_cast<int8_t>(word.size())));
  const auto [entry, is_new] = spellings_.try_emplace(Spelling(front, back));
  if (is_new) [[unlikely]] {
    entry->second = Learn(word);
  }
  return entry->second;
}

void Tokenizer::Scan(std::string_view text, std::vector<Term>& terms,
                     std::vector<uint32_t>& line_ends) {
  if (options_.mode != Mode::kUnicode) text = KeepAscii(text);
  terms.clear();
  line_ends.clear();
  const auto end_line = [&] {
    if (terms.size() > (line_ends.empty() ? 0 : line_ends.back())) {
      line_ends.push_back(terms.size());
    }
  };
  size_t line_feed = text.find('\n');
  const auto add = [&](std::string_view word) {
    if (const size_t at = word.data() - text.data(); at > line_feed) {
      end_line();
      line_feed = text.find('\n', at);
    }
    if (const Term term = Recall(text, word); term != kStopped) {
      terms.push_back(term);
    }
  };
  for (const std::string_view word : WordsOf(text)) add(word);
  end_line();
}

}  // namespace pith::rouge
