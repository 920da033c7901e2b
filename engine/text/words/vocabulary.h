// Numbers a document's stems in order of first use.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/text/document.h"
#include "engine/text/words/lexicon.h"

namespace pith {

// Open addressing, written so that a new stem, which every other word has,
// costs no branch. Abseil's table takes three times as long here.
class Vocabulary {
 public:
  Vocabulary();

  // Makes room for so many more calls of Add.
  void Reserve(size_t words) {
    if (count_ + words > capacity_) Grow(count_ + words);
  }

  void Prefetch(const Lexeme& lexeme) const {
    __builtin_prefetch(&slots_[SlotOf(lexeme.stem)]);
  }

  TermId Add(const Lexeme& lexeme) {
    const uint64_t stem = lexeme.stem;
    // An empty slot points at entry 0, which is made to match.
    entries_[0].stem = stem;
    size_t slot = SlotOf(stem);
    while (entries_[slots_[slot]].stem != stem) [[unlikely]] {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    const uint32_t next = count_ + 1;
    entries_[next] = lexeme;
    const uint32_t is_new = slots_[slot] == 0;
    const uint32_t index = slots_[slot] |= next & -is_new;
    count_ += is_new;
    return index - 1;
  }

  // Appends the terms that are new since the last call.
  void Publish(std::vector<Term>& terms) const;

 private:
  size_t SlotOf(uint64_t stem) const { return stem * multiplier_ >> shift_; }
  void Grow(size_t least);

  std::vector<Lexeme> entries_;  // Term i is at i + 1.
  std::vector<uint32_t> slots_;  // Indexes into entries_.
  uint64_t multiplier_;          // Random, so that no text can aim at one slot.
  size_t shift_ = 0;
  size_t count_ = 0;
  size_t capacity_ = 0;
};

}  // namespace pith
