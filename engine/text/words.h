// The one definition of a word: a maximal run of letters, digits and marks,
// which on ASCII is ROUGE's token. In scripts without spaces, ICU's
// dictionaries break a run further.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/characters.h"

namespace pith {

// Up to 64 bytes of whole characters. Bit i of a mask stands for byte
// `begin + i`.
struct Window {
  size_t begin;
  size_t size;
  uint64_t word;        // The bytes of letters, digits and marks.
  uint64_t space;       // The bytes of white space.
  uint64_t characters;  // The first byte of each character.
  bool unspaced;        // It holds a letter of a script without spaces.
};

Window WindowAt(std::string_view text, size_t begin);

// The words of one run of letters, valid until this thread's next call.
std::span<const std::string_view> BreakRun(std::string_view run);

// Calls `visit(word)` with a view of each word as it is written, and
// `inspect(window)` with each window of the text.
template <typename Visit, typename Inspect>
void ScanWords(std::string_view text, Visit visit, Inspect inspect) {
  bool unspaced = false;
  const auto finish = [&](size_t begin, size_t end) {
    const std::string_view run(text.data() + begin, end - begin);
    if (!unspaced) [[likely]] {
      visit(run);
    } else {
      for (const std::string_view word : BreakRun(run)) visit(word);
    }
  };
  bool open = false;  // Whether a run that started at `begin` goes on.
  size_t begin = 0;
  for (size_t at = 0; at < text.size();) {
    const Window window = WindowAt(text, at);
    inspect(window);
    unspaced = window.unspaced || (unspaced && open);
    const uint64_t after_word = window.word << 1 | uint64_t{open};
    uint64_t starts = window.word & ~after_word;
    uint64_t ends = ~window.word & after_word & ~0ULL >> (64 - window.size);
    for (; ends != 0; ends &= ends - 1) {
      if (!open) {
        begin = at + std::countr_zero(starts);
        starts &= starts - 1;
      }
      finish(begin, at + std::countr_zero(ends));
      open = false;
    }
    if (starts != 0) {
      begin = at + std::countr_zero(starts);
      open = true;
    }
    at += window.size;
  }
  if (open) finish(begin, text.size());
}

// Calls `visit(word)` with each word in lower case, in a std::string that it
// may change, as a stemmer does.
template <typename Visit>
void ForEachWord(std::string_view text, Visit visit) {
  std::string lower;
  const auto visit_lower = [&](std::string_view word) {
    LowerCase(word, lower);
    visit(lower);
  };
  ScanWords(text, visit_lower, [](const Window&) {});
}

// The words as they are written.
std::vector<std::string_view> WordsOf(std::string_view text);

// Words as a budget counts them: what white space separates, except that a
// stretch with a script without spaces counts for each of its words.
size_t CountWords(std::string_view text);

// The same, for a caller that has the text's words already.
size_t CountWords(std::string_view text,
                  std::span<const std::string_view> words);

}  // namespace pith
