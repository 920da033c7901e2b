#include "engine/text/words/tokenizer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <string>
#include <utility>

#include <absl/container/flat_hash_set.h>

#include "engine/text/characters.h"
#include "engine/text/sentences/marks.h"
#include "engine/text/words/content.h"
#include "engine/text/words/vectors.h"

namespace pith {
namespace {

// What a symbol adds to its sentence.
struct Effect {
  uint16_t flags;       // SentenceFlag
  uint16_t next_flags;  // WordFlag
  int16_t quotes;
  int16_t parentheses;
};

constexpr Effect EffectOf(char32_t code) {
  const bool colon = IsAnyOf(code, U":;：；");
  const bool quote = IsDoubleQuote(code);
  const bool pause = colon || quote || IsAnyOf(code, U",()，、،（）");
  return {.flags = static_cast<uint16_t>(
              (colon ? kHasColon : 0) | (quote ? kHasDoubleQuote : 0) |
              (IsOpeningBracket(code) ? kHasBracket : 0)),
          .next_flags = pause ? kAfterPause : WordFlag{},
          .quotes = quote,
          .parentheses = static_cast<int16_t>((code == '(') - (code == ')'))};
}

constexpr auto kAsciiEffects = [] {
  std::array<Effect, 128> effects{};
  for (char32_t code = 0; code < effects.size(); ++code) {
    effects[code] = EffectOf(code);
  }
  return effects;
}();

void MarkRepeats(std::span<const uint64_t> hashes,
                 std::span<Sentence> sentences) {
  constexpr size_t kAhead = 16;
  absl::flat_hash_set<uint64_t> seen(hashes.size());
  for (size_t i = 0; i < hashes.size(); ++i) {
    if (i + kAhead < hashes.size()) seen.prefetch(hashes[i + kAhead]);
    if (!seen.insert(hashes[i]).second) sentences[i].flags |= kRepeat;
  }
}

}  // namespace

// Finds the last words of `tokens`, those just scanned, and returns a hash of
// them in lower case. Both tables may be far from the processor, so a batch of
// words is asked for before the first is used.
uint64_t Tokenizer::FindTokens(std::string_view readable,
                               std::span<Token> tokens) {
  std::array<Lexicon::Probe, kBatch> probes;
  const size_t offset = tokens.size() - words_.size();
  const int8_t* const vectors = WordVectors();  // For the model, later.
  uint64_t hash = 0;
  for (size_t first = 0; first < words_.size(); first += kBatch) {
    const size_t count = std::min(kBatch, words_.size() - first);
    for (size_t i = 0; i < count; ++i) {
      probes[i] =
          lexicon_.Ask(words_[first + i], readable.data() + readable.size());
    }
    Lexeme* const found = &unnumbered_[unnumbered_count_];
    for (size_t i = 0; i < count; ++i) {
      const Lexeme& lexeme = lexicon_.Find(probes[i], words_[first + i]);
      found[i] = lexeme;
      tokens[offset + first + i].flags = lexeme.flags;
      vocabulary_.Prefetch(lexeme);
      __builtin_prefetch(vectors + lexeme.vector * kVectorWidth, 0, 2);
      hash = std::rotl(hash * 0x9E3779B97F4A7C15, 29) +
             (lexeme.stem ^ lexeme.lower);
    }
    unnumbered_count_ += count;
    if (unnumbered_count_ >= kBatch) {
      NumberTerms(tokens.first(offset + first + count));
    }
  }
  return hash;
}

// Gives their terms to the last of the tokens, which as yet have only flags.
void Tokenizer::NumberTerms(std::span<Token> tokens) {
  tokens = tokens.last(std::exchange(unnumbered_count_, 0));
  vocabulary_.Reserve(tokens.size());
  for (size_t i = 0; i < tokens.size(); ++i) {
    tokens[i].term = vocabulary_.Add(unnumbered_[i]);
  }
}

// Marks the tokens after pauses, and returns the flags that punctuation sets.
uint16_t Tokenizer::ReadSymbols(std::string_view text,
                                std::span<Token> tokens) {
  uint16_t flags = 0;
  int quotes = 0;
  int parentheses = 0;
  for (const auto [at, words_before] : words_.symbols()) {
    const auto byte = static_cast<uint8_t>(text[at]);
    const Effect effect = byte < 0x80 ? kAsciiEffects[byte]
                                      : EffectOf(CharacterAt(text, at).code);
    flags |= effect.flags;
    quotes += effect.quotes;
    parentheses += effect.parentheses;
    if (words_before > 0 && words_before < tokens.size()) {
      tokens[words_before].flags |= effect.next_flags;
    }
  }
  const bool odd = quotes % 2 != 0;
  if (odd || parentheses != 0 || (in_quotation_ && quotes == 0)) {
    flags |= kOpenQuote;
  }
  // The last mark settles it, so that a stray one does not invert the rest.
  if (quotes > 0) in_quotation_ = odd && LastQuoteOpens(text);
  return flags;
}

bool Tokenizer::LastQuoteOpens(std::string_view text) const {
  for (size_t i = words_.symbols().size(); i-- > 0;) {
    const size_t at = words_.symbols()[i].at;
    const auto [code, size] = CharacterAt(text, at);
    if (!IsDoubleQuote(code)) continue;
    const char32_t after = CharacterAt(text, at + size).code;
    return IsWordCharacter(after) || (code == U'«' && IsSpace(after));
  }
  return false;
}

// Of the phrase that the first word makes with those from `begin` to `end`.
uint32_t Tokenizer::ClassesOfPhrase(size_t begin, size_t end) const {
  constexpr size_t kLongestWord = 24;
  std::string phrase(words_[0].substr(0, kLongestWord));
  for (size_t i = begin; i < end; ++i) {
    (phrase += '_') += words_[i].substr(0, kLongestWord);
  }
  return language_.ClassesOfWritten(phrase);
}

// As "This paper", "This IBM paper" and "It is clear that" do.
bool Tokenizer::PointsNowhere(std::span<const Token> tokens) const {
  constexpr size_t kReach = 5;
  for (size_t i = 1; i < std::min(tokens.size(), kReach); ++i) {
    const uint32_t classes = ClassesOfPhrase(i, i + 1);
    if (classes & kPointsNowhere) return true;
    for (size_t n = 1; classes & kImpersonal && n <= kReach; ++n) {
      if (i + n < tokens.size() &&
          language_.ClassesOf(words_[i + n]) & kOpensClause)
        return true;
    }
    if (!IsName(tokens[i])) break;
  }
  return false;
}

uint16_t Tokenizer::OpenerFlags(std::span<const Token> tokens) const {
  if (tokens[0].flags & kConnective) return kConnectiveOpener;
  if (tokens[0].flags & kPronoun) {
    return PointsNowhere(tokens) ? 0 : kPronounOpener;
  }
  // "In fact,", "On the other hand," and "By doing this," end at a pause.
  for (size_t words = 2; words <= 4 && words < tokens.size(); ++words) {
    if (!(tokens[words].flags & kAfterPause)) continue;
    if (ClassesOfPhrase(1, words) & kConnective) return kConnectiveOpener;
    return tokens[words - 1].flags & kPronoun ? kPronounOpener : 0;
  }
  return 0;
}

// Returns a hash that a repeat of the sentence shares.
uint64_t Tokenizer::Complete(Sentence& sentence) {
  const std::string_view prose = sentence.prose;
  words_.Scan(prose);
  sentence.first_token = token_count_;
  sentence.token_count = words_.size();
  sentence.words += words_.BudgetWords();
  sentence.characters += words_.visible() + words_.stretches() - 1;

  token_count_ += words_.size();
  if (token_count_ > document_.tokens.size()) {
    document_.tokens.reserve(most_tokens_);
    document_.tokens.resize(token_count_);
  }
  const auto so_far = std::span(document_.tokens).first(token_count_);
  const uint64_t hash =
      FindTokens(details_.prose[sentence.source].text(), so_far);
  const auto tokens = so_far.last(words_.size());
  if (sentence.flags & kStartsParagraph) in_quotation_ = false;
  sentence.flags |= ReadSymbols(prose, tokens);
  if (words_.letters() * size_t{10} < words_.visible() * size_t{7}) {
    sentence.flags |= kMostlySymbols;
  }
  const char32_t mark = FinalMark(prose);
  if (IsAnyOf(mark, U"?？؟") || (mark == ';' && language_.code == "el")) {
    sentence.flags |= kQuestion;
  } else if (!IsStop(mark)) {
    sentence.flags |= kNoFinalStop;
  }
  if (tokens.empty()) return std::hash<std::string>()(FoldSpaces(prose));
  sentence.flags |= OpenerFlags(tokens);
  if (IsLower(CharacterAt(words_[0], 0).code)) {
    sentence.flags |= kLowerCaseStart;
  }
  return hash;
}

void Tokenizer::CompleteSentences() {
  size_t bytes = 0;
  for (const Sentence& sentence : document_.sentences) {
    bytes += sentence.prose.size();
  }
  // A word takes two bytes at least, with what parts it from the next.
  most_tokens_ = bytes / 2 + document_.sentences.size();
  document_.tokens.resize(bytes / 5 + 16);
  vocabulary_.Reserve(std::min<size_t>(bytes / 12, 2000) + 64);
  std::vector<uint64_t> hashes;
  hashes.reserve(document_.sentences.size());
  for (Sentence& sentence : document_.sentences) {
    hashes.push_back(Complete(sentence));
  }
  MarkRepeats(hashes, document_.sentences);
  document_.tokens.resize(token_count_);
  NumberTerms(document_.tokens);
  vocabulary_.Publish(document_.terms);
}

std::vector<Token> Tokenizer::TokensOf(std::string_view text) {
  if (text.empty()) return {};
  words_.Scan(text);
  std::vector<Token> tokens(words_.size());
  FindTokens(text, tokens);
  NumberTerms(tokens);
  ReadSymbols(text, tokens);
  for (size_t i = 0, next = document_.terms.size(); i < tokens.size(); ++i) {
    if (tokens[i].term != next) continue;
    details_.further_words.push_back(words_[i]);
    ++next;
  }
  vocabulary_.Publish(document_.terms);
  return tokens;
}

}  // namespace pith
