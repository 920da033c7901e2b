// Text to terms, by the rules of a mode.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "engine/rouge/options.h"
#include "engine/rouge/terms.h"
#include "engine/text/stemmer.h"

namespace pith::rouge {

// Numbers terms from 0 as it meets them, and remembers each word, so that it is
// stemmed once. For one thread at a time.
class Tokenizer {
 public:
  // `options` must outlive it. The language picks the stemmer and stop list.
  Tokenizer(const Options& options, std::string_view language);

  // Replaces `terms`. A sentence is a line.
  void Read(std::string_view text, Terms& terms);

  const std::string& language() const { return language_; }
  size_t term_count() const { return terms_.size(); }
  // About how much memory all that it remembers takes.
  size_t bytes() const { return bytes_; }

 private:
  // A word of up to 16 bytes as it is written, padded with zeros.
  using Spelling = std::pair<uint64_t, uint64_t>;
  static constexpr Term kStopped = ~Term{0};

  void Scan(std::string_view text, std::vector<Term>& terms,
            std::vector<uint32_t>& line_ends);
  std::string_view KeepAscii(std::string_view text);
  Term Recall(std::string_view text, std::string_view word);
  Term Learn(std::string_view word);
  bool IsStopWord(const std::string& word) const;

  const Options& options_;
  std::string language_;
  Stemmer stemmer_;
  absl::flat_hash_map<Spelling, Term> spellings_;
  absl::flat_hash_map<std::string, Term> terms_;
  size_t bytes_ = 0;
  std::string ascii_;
  std::string word_;
};

}  // namespace pith::rouge
