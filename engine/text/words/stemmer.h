// Words to stems: one stemmer a language.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct sb_stemmer;

namespace pith {

// For one thread at a time.
class Stemmer {
 public:
  // Takes an ISO 639-1 code. English has Porter's stemmer in NLTK's dialect,
  // and the other languages have Snowball's. In a language without one, a word
  // is its own stem.
  explicit Stemmer(std::string_view language);

  // Replaces a lower-case word with its stem.
  void Stem(std::string& word);

 private:
  bool english_;
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> snowball_;
};

}  // namespace pith
