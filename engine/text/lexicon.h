// From a word as it is written to its stem and classes, through a cache.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/lanes.h"
#include "engine/text/language.h"
#include "engine/text/stemmer.h"

namespace pith {

// A function of the word and its language alone, so no result depends on what
// the cache holds.
struct Lexeme {
  uint64_t stem;   // A fixed hash, which stands for the stem.
  uint32_t lower;  // A fixed hash of the word in lower case.
  uint16_t flags;  // WordFlag
  uint8_t stem_length;
  uint8_t language;  // Language::number
};

// For one thread at a time. It borrows a cache of fixed size from a pool, so
// that there are only as many caches as texts being analysed at once, and they
// stay warm though a server's threads come and go.
class Lexicon {
 public:
  explicit Lexicon(const Language& language);
  Lexicon(const Lexicon&) = delete;
  Lexicon& operator=(const Lexicon&) = delete;
  ~Lexicon();

  // The word lies in a text that is readable up to `end`. The result is valid
  // until the next call.
  const Lexeme& Find(std::string_view word, const char* end) {
    const Key key = KeyOf(word, end);
    Set& set = cache_->sets[IndexOf(key)];
    const Entry& entry = set.entries[set.entries[1].key[0] == key[0]];
    if (entry.Holds(key, language_number_)) [[likely]] {
      return entry.lexeme;
    }
    return Learn(word, key, set);
  }

 private:
  // A word of up to 16 bytes, padded with zeros, or a longer one's digest.
  using Key = std::array<uint64_t, 2>;

  struct Entry {
    bool Holds(const Key& other, uint8_t language) const {
      return ((key[0] ^ other[0]) | (key[1] ^ other[1]) |
              (lexeme.language ^ language)) == 0;
    }

    Key key;
    Lexeme lexeme;
  };

  struct alignas(64) Set {
    std::array<Entry, 2> entries;
  };

  static constexpr int kSetBits = 15;
  struct Cache {
    std::array<Set, 1 << kSetBits> sets;
  };
  class Pool;

  static Key KeyOf(std::string_view word, const char* end) {
    if (word.size() > sizeof(Key)) [[unlikely]] {
      return DigestOf(word);
    }
    constexpr Lanes kPlaces = {0, 1, 2,  3,  4,  5,  6,  7,
                               8, 9, 10, 11, 12, 13, 14, 15};
    const Lanes kept = kPlaces < static_cast<uint8_t>(word.size());
    return std::bit_cast<Key>(LoadLanes({word.data(), end}, 0) & kept);
  }

  static size_t IndexOf(const Key& key) {
    return (key[0] + key[1] * 31) * 0x9E3779B97F4A7C15 >> (64 - kSetBits);
  }

  static Key DigestOf(std::string_view word);
  const Lexeme& Learn(std::string_view word, const Key& key, Set& set);
  Lexeme LexemeOf(std::string_view word);

  const Language& language_;
  uint8_t language_number_;
  Cache* cache_;
  std::optional<Stemmer> stemmer_;
  std::string lower_;
};

}  // namespace pith
