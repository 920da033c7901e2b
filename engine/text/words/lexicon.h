// From a word as it is written to its stem and classes, through a cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/lanes.h"
#include "engine/text/words/language.h"
#include "engine/text/words/stemmer.h"

namespace pith {

// A function of the word and its language alone, so no result depends on what
// the cache holds.
struct Lexeme {
  uint64_t stem;    // A fixed hash, which stands for the stem.
  uint16_t lower;   // A fixed hash of the word in lower case.
  uint16_t vector;  // As in Term.
  uint16_t flags;   // WordFlag
  uint8_t stem_length;
  uint8_t language;  // Language::number
};

// For one thread at a time. It borrows a cache of fixed size from a pool, so
// that there are only as many caches as texts being analysed at once, and they
// stay warm though a server's threads come and go.
class Lexicon {
  // A word of up to 16 bytes, padded with zeros, or a longer one's digest.
  using Key = std::array<uint64_t, 2>;
  struct Set;

 public:
  explicit Lexicon(const Language& language);
  Lexicon(const Lexicon&) = delete;
  Lexicon& operator=(const Lexicon&) = delete;
  ~Lexicon();

  // A word whose place in the cache is on its way to the processor.
  struct Probe {
    Key key;
    Set* set;
  };

  // The word lies in a text that is readable up to `end`.
  Probe Ask(std::string_view word, const char* end) const {
    const Key key = KeyOf(word, end);
    Set* set = &cache_->sets[IndexOf(key)];
    __builtin_prefetch(set);
    return {key, set};
  }

  // Valid until the next call.
  const Lexeme& Find(const Probe& probe, std::string_view word) {
    const auto& entries = probe.set->entries;
    const Entry& entry = entries[entries[1].key[0] == probe.key[0]];
    if (entry.Holds(probe.key, language_number_)) [[likely]] {
      return entry.lexeme;
    }
    return Learn(probe, word);
  }

 private:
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
    static constexpr auto kMasks = [] {
      std::array<uint8_t, 2 * sizeof(Key)> masks{};
      std::fill_n(masks.begin(), sizeof(Key), 0xFF);
      return masks;
    }();
    Lanes kept;
    std::memcpy(&kept, &kMasks[sizeof(Key) - word.size()], sizeof kept);
    return std::bit_cast<Key>(LoadLanes({word.data(), end}, 0) & kept);
  }

  static size_t IndexOf(const Key& key) {
    return (key[0] + key[1] * 31) * 0x9E3779B97F4A7C15 >> (64 - kSetBits);
  }

  static Key DigestOf(std::string_view word);
  const Lexeme& Learn(const Probe& probe, std::string_view word);
  Lexeme LexemeOf(std::string_view word);

  const Language& language_;
  uint8_t language_number_;
  Cache* cache_;
  std::optional<Stemmer> stemmer_;
  std::string lower_;
};

}  // namespace pith
