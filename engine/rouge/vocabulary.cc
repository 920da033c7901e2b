#include "engine/rouge/vocabulary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "engine/rouge/english.h"
#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/text/words/language.h"

namespace pith::rouge {
namespace {

// What an entry of a hash table takes, at the table's emptiest.
constexpr size_t kEntryBytes = 80;
constexpr size_t kMostBytes = 4 << 20;

Key ToKey(Lanes lanes) {
  const auto [front, back] = std::bit_cast<std::array<uint64_t, 2>>(lanes);
  return {front, back};
}

// The first 16 bytes of a word of `text`, in one load. ASCII letters are small.
Key SpellingOf(std::string_view word, std::string_view text) {
  constexpr LaneTests kPlaces = {0, 1, 2,  3,  4,  5,  6,  7,
                                 8, 9, 10, 11, 12, 13, 14, 15};
  const Lanes lanes = LoadLanes(text, word.data() - text.data());
  const auto size = static_cast<int8_t>(std::min(word.size(), sizeof lanes));
  return ToKey((lanes | (Within(lanes, 'A', 'Z') & 0x20)) & (kPlaces < size));
}

bool IsAscii(Key key) {
  return ((key.first | key.second) & 0x8080808080808080) == 0;
}

}  // namespace

Vocabulary::Vocabulary(const Options& options, std::string_view language)
    : mode_(options.mode),
      stem_(options.stem),
      stop_words_(options.stop_words),
      language_(language),
      stemmer_(language) {}

Vocabulary& Vocabulary::OfThread(const Options& options,
                                 std::string_view language) {
  thread_local std::optional<Vocabulary> own;
  if (!own || own->mode_ != options.mode || own->stem_ != options.stem ||
      own->stop_words_ != options.stop_words || own->language_ != language ||
      own->bytes_ > kMostBytes) {
    own.emplace(options, language);
  }
  return *own;
}

// In two passes, so that the table's entries are on their way from memory.
[[gnu::flatten]] void Vocabulary::KeysOf(const WordScanner& words,
                                         std::string_view text,
                                         std::vector<Key>& keys) {
  const bool plain = !stem_ && !stop_words_;
  keys.resize(words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    keys[i] = SpellingOf(words[i], text);
    if (!plain) by_spelling_.prefetch(keys[i]);
  }
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].size() > sizeof(Lanes)) {
      keys[i] = Learn(words[i]);
    } else if (!plain || !IsAscii(keys[i])) {
      keys[i] = Recall(keys[i], words[i]);
    }
  }
}

Key Vocabulary::Recall(Key spelling, std::string_view word) {
  const auto known = by_spelling_.find(spelling);
  if (known != by_spelling_.end()) return known->second;
  bytes_ += kEntryBytes;
  return by_spelling_[spelling] = Learn(word);
}

[[gnu::noinline]] Key Vocabulary::Learn(std::string_view word) {
  NormalLowerCase(word, word_);
  if (stop_words_ && IsStopWord(word_)) return kStopWordKey;
  if (stem_) Stem(word_);
  if (!word_.empty() && word_.size() <= sizeof(Lanes))
    return ToKey(LoadLanes(word_, 0));
  const auto [entry, is_new] =
      long_terms_.try_emplace(word_, long_terms_.size() + 1);
  if (is_new) bytes_ += kEntryBytes + word_.size();
  return {0, entry->second};
}

bool Vocabulary::IsStopWord(const std::string& word) const {
  if (language_ == "en") return IsEnglishStopWord(word);
  return (LanguageOf(language_).ClassesOf(word) & kStopWord) != 0;
}

void Vocabulary::Stem(std::string& word) {
  if (language_ == "en") return StemEnglish(word, mode_);
  stemmer_.Stem(word);
}

}  // namespace pith::rouge
