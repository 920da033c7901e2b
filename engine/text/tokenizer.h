// Turns sentences into a Document's tokens and terms, and measures them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "engine/text/details.h"
#include "engine/text/document.h"
#include "engine/text/language.h"
#include "engine/text/lexicon.h"
#include "engine/text/words.h"

namespace pith {

class Tokenizer {
 public:
  // `bytes` is the size of all the prose, by which it reserves memory.
  Tokenizer(const Language& language, size_t bytes, Document& document,
            Details& details);

  // Adds the tokens, lengths and flags of the document's next sentence, given
  // its prose, which lies in `text`, and its place in the layout.
  void Complete(Sentence& sentence, std::string_view text);

  // The tokens of a title, a query or a reference, once all the sentences are
  // complete.
  std::vector<Token> TokensOf(std::string_view text);

 private:
  // What a sentence holds besides words.
  struct Counts {
    uint32_t stretches = 0;  // That white space separates.
    uint32_t visible = 0;    // Characters.
    uint32_t symbols = 0;
    bool unspaced = false;
  };

  Counts Scan(std::string_view text);
  uint64_t AppendTokens(const char* readable_end, std::vector<Token>& tokens);
  uint16_t ReadSymbols(std::string_view prose, std::span<Token> tokens);
  uint16_t OpenerFlags(Token first) const;

  const Language& language_;
  Document& document_;
  Details& details_;
  Lexicon lexicon_;
  absl::flat_hash_map<uint64_t, TermId> terms_;  // By Lexeme::stem.
  absl::flat_hash_set<uint64_t> sentences_;      // Hashes of their words.
  TermId settled_terms_ = 0;  // Those whose flags no longer change.
  bool in_quotation_ = false;

  // Of the text last scanned.
  std::vector<std::string_view> words_;
  std::vector<uint32_t> symbols_;  // Offsets.
};

}  // namespace pith
