#include "engine/text/words/vocabulary.h"

#include <algorithm>
#include <bit>

#include <absl/hash/hash.h>

namespace pith {

Vocabulary::Vocabulary() : multiplier_(absl::Hash<int>()(1) | 1) {}

void Vocabulary::Grow(size_t least) {
  capacity_ = std::max(least, capacity_ + capacity_ / 2);
  entries_.reserve(capacity_ + 2);
  entries_.resize(capacity_ + 2);
  // Sparse while it fits the processor's cache.
  const size_t slots =
      std::bit_ceil(capacity_ * 3 / (capacity_ < 20'000 ? 1 : 2));
  if (slots <= slots_.size()) return;
  slots_.assign(slots, 0);
  shift_ = 64 - std::countr_zero(slots);
  for (uint32_t index = 1; index <= count_; ++index) {
    size_t slot = SlotOf(entries_[index].stem);
    while (slots_[slot] != 0) slot = (slot + 1) & (slots - 1);
    slots_[slot] = index;
  }
}

void Vocabulary::Publish(std::vector<Term>& terms) const {
  const size_t first = terms.size();
  if (first == 0) terms.reserve(count_ + 32);  // With a title's and a query's.
  terms.resize(count_);
  for (size_t term = first; term < count_; ++term) {
    const Lexeme& entry = entries_[term + 1];
    terms[term] = {.hash = static_cast<uint32_t>(entry.stem >> 32),
                   .vector = entry.vector,
                   .length = entry.stem_length};
  }
}

}  // namespace pith
