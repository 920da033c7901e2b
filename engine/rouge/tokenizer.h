// Text to terms, by the rules of a mode.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rouge/options.h"
#include "engine/rouge/terms.h"
#include "engine/rouge/vocabulary.h"
#include "engine/text/words/language.h"
#include "engine/text/words/words.h"

namespace pith::rouge {

// Terms are numbered afresh for each candidate and its references, so that all
// that the metrics index by term stays in the nearest cache.
class Tokenizer {
 public:
  // `options` must outlive it.
  explicit Tokenizer(const Options& options) : options_(options) {}

  // Starts on texts that have this many bytes together.
  void Begin(size_t bytes, std::string_view language);

  // Replaces `terms`. A sentence is a line, unless the options split summaries.
  void Read(std::string_view text, Terms& terms);

  // All terms since Begin are below this.
  size_t term_count() const { return term_count_; }

 private:
  void Scan(std::string_view text, std::vector<Term>& terms,
            std::vector<uint32_t>& line_ends);
  std::string_view OneSentenceALine(std::string_view text);
  std::string_view KeepAscii(std::string_view text);
  Term Number(Key key);

  const Options& options_;
  Vocabulary* vocabulary_ = nullptr;
  std::vector<Term> slots_;  // Open addressing, where 0 is empty.
  std::vector<Key> keys_;    // By term.
  Term term_count_ = 0;
  const Language* language_ = nullptr;  // Only to split summaries.
  std::string paragraph_;
  std::string sentences_;
  std::string ascii_;
  WordScanner words_;
  std::vector<Key> word_keys_;
};

}  // namespace pith::rouge
