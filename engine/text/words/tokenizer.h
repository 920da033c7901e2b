// Turns sentences into a Document's tokens and terms, and measures them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/text/details.h"
#include "engine/text/document.h"
#include "engine/text/words/language.h"
#include "engine/text/words/lexicon.h"
#include "engine/text/words/vocabulary.h"
#include "engine/text/words/words.h"

namespace pith {

class Tokenizer {
 public:
  Tokenizer(const Language& language, Document& document, Details& details)
      : language_(language),
        document_(document),
        details_(details),
        lexicon_(language) {}

  // Adds the tokens, lengths and flags of the document's sentences, which so
  // far have their prose, their speaker's length and their place in the layout.
  void CompleteSentences();

  // The tokens of a title, a query or a reference, after that.
  std::vector<Token> TokensOf(std::string_view text);

 private:
  static constexpr size_t kBatch = 64;  // Words.

  uint64_t Complete(Sentence& sentence);
  uint64_t FindTokens(std::string_view readable, std::span<Token> tokens);
  void NumberTerms(std::span<Token> tokens);
  uint16_t ReadSymbols(std::string_view text, std::span<Token> tokens);
  bool LastQuoteOpens(std::string_view text) const;
  uint16_t OpenerFlags(std::span<const Token> tokens) const;
  bool PointsNowhere(std::span<const Token> tokens) const;
  uint32_t ClassesOfPhrase(size_t begin, size_t end) const;

  const Language& language_;
  Document& document_;
  Details& details_;
  Lexicon lexicon_;
  Vocabulary vocabulary_;
  WordScanner words_;  // Of the text at hand.
  // Those of the latest words. They gather over short sentences.
  std::array<Lexeme, 2 * kBatch> unnumbered_;
  size_t unnumbered_count_ = 0;
  size_t token_count_ = 0;
  size_t most_tokens_ = 0;
  bool in_quotation_ = false;
};

}  // namespace pith
