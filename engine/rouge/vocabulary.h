// Words to what is compared of them: the word in lower case, or its stem.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "engine/rouge/options.h"
#include "engine/text/words/stemmer.h"
#include "engine/text/words/words.h"

namespace pith::rouge {

// Up to 16 bytes, padded with zeros. A longer term has 0 and a number.
using Key = std::pair<uint64_t, uint64_t>;
inline constexpr Key kStopWordKey = {0, 0};

// Remembers each word that takes work, so that it is stemmed once.
class Vocabulary {
 public:
  // The language picks the stemmer and the stop list.
  Vocabulary(const Options& options, std::string_view language);

  // This thread's, which outlasts a scorer and takes a few megabytes at most.
  // It and its keys are valid until the thread's next call.
  static Vocabulary& OfThread(const Options& options,
                              std::string_view language);

  // Replaces `keys` with one for each of the words that were found in `text`.
  void KeysOf(const WordScanner& words, std::string_view text,
              std::vector<Key>& keys);

 private:
  Key Recall(Key spelling, std::string_view word);
  Key Learn(std::string_view word);
  bool IsStopWord(const std::string& word) const;
  void Stem(std::string& word);

  Mode mode_;
  bool stem_;
  bool stop_words_;
  std::string language_;
  Stemmer stemmer_;
  absl::flat_hash_map<Key, Key> by_spelling_;
  absl::flat_hash_map<std::string, uint64_t> long_terms_;
  size_t bytes_ = 0;  // About what the two take.
  std::string word_;
};

}  // namespace pith::rouge
