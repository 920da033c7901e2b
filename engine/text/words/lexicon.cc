#include "engine/text/words/lexicon.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

#include <absl/hash/hash.h>

#include "engine/text/characters.h"
#include "engine/text/words/hash.h"
#include "engine/text/words/vectors.h"

namespace pith {

class Lexicon::Pool {
 public:
  static Pool& Get() {
    static Pool& pool = *new Pool;
    return pool;
  }

  // Prefers the cache that this thread had last, which its core still holds.
  Cache* Borrow() {
    thread_local Cache* last = nullptr;
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return last = NewCache();
    const auto found = std::find(idle_.begin(), idle_.end() - 1, last);
    last = *found;
    idle_.erase(found);
    return last;
  }

  void Return(Cache* cache) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(cache);
  }

 private:
  // calloc leaves fresh pages untouched, so a short run pays for few of them.
  static Cache* NewCache() {
    size_t space = sizeof(Cache) + alignof(Cache);
    void* bytes = std::calloc(space, 1);
    if (bytes == nullptr) throw std::bad_alloc();
    return static_cast<Cache*>(
        std::align(alignof(Cache), sizeof(Cache), bytes, space));
  }

  std::mutex mutex_;
  std::vector<Cache*> idle_;
};

Lexicon::Lexicon(const Language& language)
    : language_(language),
      language_number_(language.number),
      cache_(Pool::Get().Borrow()) {}

Lexicon::~Lexicon() { Pool::Get().Return(cache_); }

Lexicon::Key Lexicon::DigestOf(std::string_view word) {
  // A short word's key never starts with the byte 0xFF.
  return {absl::Hash<std::string_view>()(word) | 0xFF,
          std::hash<std::string_view>()(word)};
}

const Lexeme& Lexicon::Learn(const Probe& probe, std::string_view word) {
  auto& [newer, older] = probe.set->entries;
  if (newer.Holds(probe.key, language_number_)) return newer.lexeme;
  older = newer;
  newer = {probe.key, LexemeOf(word)};
  return newer.lexeme;
}

Lexeme Lexicon::LexemeOf(std::string_view word) {
  NormalLowerCase(word, lower_);
  const char32_t first = CharacterAt(word, 0).code;
  Lexeme lexeme{.lower = static_cast<uint16_t>(FixedHash(lower_)),
                .flags = static_cast<uint16_t>(language_.ClassesOf(lower_)),
                .language = language_number_};
  if (IsDigit(first)) lexeme.flags |= kNumber;
  if (IsUpper(first)) lexeme.flags |= kCapitalized;
  if (!stemmer_) stemmer_.emplace(language_.code);
  stemmer_->Stem(lower_);
  lexeme.stem = FixedHash(lower_);
  if (language_.code == "en") lexeme.vector = FindVector(lexeme.stem >> 32);
  lexeme.stem_length = std::min<size_t>(lower_.size(), 255);
  return lexeme;
}

}  // namespace pith
