#include "engine/text/words/stemmer.h"

#include <libstemmer.h>

#include <new>

#include "engine/text/words/porter.h"

namespace pith {

Stemmer::Stemmer(std::string_view language)
    : english_(language == "en"),
      snowball_(english_
                    ? nullptr
                    : sb_stemmer_new(std::string(language).c_str(), "UTF_8"),
                sb_stemmer_delete) {}

void Stemmer::Stem(std::string& word) {
  if (english_) {
    PorterStem(word, PorterDialect::kNltk);
    return;
  }
  // No word is longer, and some of the stemmers take quadratic time.
  constexpr size_t kMostBytes = 256;
  if (!snowball_ || word.size() > kMostBytes) return;
  const sb_symbol* stem = sb_stemmer_stem(
      snowball_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
      static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  if (const int size = sb_stemmer_length(snowball_.get()); size > 0) {
    word.assign(reinterpret_cast<const char*>(stem), size);
  }
}

}  // namespace pith
