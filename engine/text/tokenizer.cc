#include "engine/text/tokenizer.h"

#include <bit>
#include <functional>
#include <string>

#include "engine/text/characters.h"
#include "engine/text/marks.h"

namespace pith {
namespace {

constexpr uint16_t kTermFlags = kFunctionWord | kStopWord | kNumber;

bool IsColon(char32_t code) {
  return code == ':' || code == ';' || code == U'：' || code == U'；';
}

bool IsPause(char32_t code) {
  return code == ',' || code == '(' || code == ')' || IsColon(code) ||
         IsDoubleQuote(code) || (code >= 0x80 && IsAnyOf(code, U"，、،（）"));
}

}  // namespace

Tokenizer::Tokenizer(const Language& language, size_t bytes, Document& document,
                     Details& details)
    : language_(language),
      document_(document),
      details_(details),
      lexicon_(language) {
  const size_t terms = std::min<size_t>(bytes / 8, 1000) + 16;
  document.tokens.reserve(bytes / 5 + 16);
  document.terms.reserve(terms);
  details.spellings.reserve(terms);
  terms_.reserve(terms);
  sentences_.reserve(document.sentences.size());
  words_.reserve(64);
  symbols_.reserve(32);
}

Tokenizer::Counts Tokenizer::Scan(std::string_view text) {
  words_.clear();
  symbols_.clear();
  Counts counts;
  uint64_t after_space = 1;
  const auto inspect = [&](const Window& window) {
    const uint64_t visible = window.characters & ~window.space;
    counts.visible += std::popcount(visible);
    counts.stretches +=
        std::popcount(visible & (window.space << 1 | after_space));
    after_space = window.space >> (window.size - 1) & 1;
    counts.unspaced |= window.unspaced;
    for (uint64_t bits = visible & ~window.word; bits != 0; bits &= bits - 1) {
      symbols_.push_back(window.begin + std::countr_zero(bits));
    }
  };
  ScanWords(
      text, [&](std::string_view word) { words_.push_back(word); }, inspect);
  counts.symbols = symbols_.size();
  return counts;
}

// Returns a hash of the words in lower case.
uint64_t Tokenizer::AppendTokens(const char* readable_end,
                                 std::vector<Token>& tokens) {
  uint64_t hash = 0;
  for (const std::string_view word : words_) {
    const Lexeme& lexeme = lexicon_.Find(word, readable_end);
    const auto [entry, is_new] =
        terms_.try_emplace(lexeme.stem, document_.terms.size());
    const TermId term = entry->second;
    if (is_new) {
      document_.terms.push_back(
          {.hash = static_cast<uint32_t>(lexeme.stem >> 32),
           .flags = static_cast<uint16_t>(lexeme.flags & kTermFlags),
           .length = lexeme.stem_length});
      details_.spellings.push_back(word);
    } else if (term >= settled_terms_) {
      document_.terms[term].flags &= lexeme.flags;
    }
    tokens.push_back({term, lexeme.flags});
    hash =
        std::rotl(hash * 0x9E3779B97F4A7C15, 29) + (lexeme.stem ^ lexeme.lower);
  }
  return hash;
}

// Marks the tokens after pauses, and returns the flags that punctuation sets.
uint16_t Tokenizer::ReadSymbols(std::string_view prose,
                                std::span<Token> tokens) {
  uint16_t flags = 0;
  int quotes = 0;
  int parentheses = 0;
  size_t next = 0;
  for (const uint32_t at : symbols_) {
    const char32_t symbol = CharacterAt(prose, at).code;
    if (IsOpeningBracket(symbol)) flags |= kHasBracket;
    if (!IsPause(symbol)) continue;
    if (IsColon(symbol)) flags |= kHasColon;
    quotes += IsDoubleQuote(symbol);
    parentheses += (symbol == '(') - (symbol == ')');
    while (next < words_.size() && words_[next].data() < &prose[at]) ++next;
    if (next > 0 && next < tokens.size()) tokens[next].flags |= kAfterPause;
  }
  const bool odd = quotes % 2 != 0;
  if (quotes > 0) flags |= kHasDoubleQuote;
  if (odd || parentheses != 0 || (in_quotation_ && quotes == 0)) {
    flags |= kOpenQuote;
  }
  // The last mark settles it, so that one stray mark does not invert the rest.
  for (size_t i = symbols_.size(); quotes > 0 && i-- > 0;) {
    const Character symbol = CharacterAt(prose, symbols_[i]);
    if (!IsDoubleQuote(symbol.code)) continue;
    const char32_t after = CharacterAt(prose, symbols_[i] + symbol.size).code;
    in_quotation_ = odd && (IsWordCharacter(after) ||
                            (symbol.code == U'«' && IsSpace(after)));
    break;
  }
  return flags;
}

uint16_t Tokenizer::OpenerFlags(Token first) const {
  if (first.flags & kConnective) return kConnectiveOpener;
  if (!(first.flags & kPronoun)) return 0;
  if (words_.size() == 1) return kPronounOpener;
  std::string phrase(words_[0]);
  phrase.append("_").append(words_[1].substr(0, 32));
  return language_.ClassesOfWritten(phrase) & kPointsNowhere ? 0
                                                             : kPronounOpener;
}

void Tokenizer::Complete(Sentence& sentence, std::string_view text) {
  const std::string_view prose = sentence.prose;
  const Counts counts = Scan(prose);
  sentence.first_token = document_.tokens.size();
  sentence.token_count = words_.size();
  sentence.words +=
      counts.unspaced ? CountWords(prose, words_) : counts.stretches;
  sentence.characters += counts.visible + counts.stretches - 1;

  uint64_t hash = AppendTokens(text.data() + text.size(), document_.tokens);
  if (words_.empty()) hash = std::hash<std::string>()(FoldSpaces(prose));
  const auto tokens = std::span(document_.tokens).last(words_.size());
  if (sentence.flags & kStartsParagraph) in_quotation_ = false;
  uint16_t flags = ReadSymbols(prose, tokens);
  if (!sentences_.insert(hash).second) flags |= kRepeat;
  if (counts.symbols * 10ULL > counts.visible * 3ULL) flags |= kMostlySymbols;

  const char32_t mark = FinalMark(prose);
  if (IsAnyOf(mark, U"?？؟") || (mark == ';' && language_.code == "el")) {
    flags |= kQuestion;
  } else if (!IsStop(mark)) {
    flags |= kNoFinalStop;
  }
  if (!tokens.empty()) {
    flags |= OpenerFlags(tokens[0]);
    if (IsLower(CharacterAt(words_[0], 0).code)) flags |= kLowerCaseStart;
  }
  sentence.flags |= flags;
}

std::vector<Token> Tokenizer::TokensOf(std::string_view text) {
  std::vector<Token> tokens;
  if (text.empty()) return tokens;
  settled_terms_ = document_.terms.size();
  Scan(text);
  tokens.reserve(words_.size());
  AppendTokens(text.data() + text.size(), tokens);
  ReadSymbols(text, tokens);
  return tokens;
}

}  // namespace pith
