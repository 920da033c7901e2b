// A fixed table of words, made by the compiler and searched in any letter case.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace pith {

// Calls `visit` with each word between spaces.
template <typename Visit>
constexpr void ForEachName(std::string_view names, Visit visit) {
  for (size_t at = 0, end = 0; at < names.size(); at = end + 1) {
    for (end = at;
         end < names.size() && static_cast<uint8_t>(names[end]) > ' ';) {
      ++end;
    }
    if (end > at) visit(names.substr(at, end - at));
  }
}

// A word that is listed in several rows has the bits of them all. One that ends
// in "*" stands for all that start so, and has at least six bytes before it.
// Of two that match, the one listed first wins.
template <size_t kSlots>
class Keywords {
 public:
  struct Row {
    uint32_t bits;
    std::string_view words;  // In lower case.
  };

  struct Entry {
    uint64_t key;
    std::string_view word;
    uint32_t bits;
  };

  consteval Keywords(std::initializer_list<Row> rows) {
    static_assert(std::has_single_bit(kSlots));
    for (const Row& row : rows) {
      ForEachName(row.words, [&](std::string_view word) {
        size_t slot = SlotOf(KeyOf(word));
        while (slots_[slot].key != 0 && slots_[slot].word != word) {
          slot = (slot + 1) % kSlots;
        }
        slots_[slot] = {KeyOf(word), word, slots_[slot].bits | row.bits};
      });
    }
  }

  // A number of its own for each listed word, and kSlots for all others.
  constexpr size_t IndexOf(std::string_view word) const {
    if (word.empty()) return kSlots;
    const uint64_t key = KeyOf(word);
    for (size_t slot = SlotOf(key); slots_[slot].key != 0;
         slot = (slot + 1) % kSlots) {
      if (slots_[slot].key == key && RestMatches(slots_[slot].word, word)) {
        return slot;
      }
    }
    return kSlots;
  }

  constexpr uint32_t BitsAt(size_t index) const { return slots_[index].bits; }
  constexpr uint32_t Find(std::string_view word) const {
    return BitsAt(IndexOf(word));
  }

 private:
  static constexpr size_t kKeyBytes = 6;

  static constexpr uint64_t Lower(char byte) {
    return static_cast<uint8_t>(byte) | 0x20;
  }

  // The first bytes, read in two parts that may overlap, and their number.
  static constexpr uint64_t KeyOf(std::string_view word) {
    const size_t size = std::min(word.size(), kKeyBytes);
    const auto three = [&](size_t first, size_t second, size_t third) {
      return Lower(word[first]) | Lower(word[second]) << 8 |
             Lower(word[third]) << 16;
    };
    const uint64_t bytes =
        size <= 3 ? three(0, size / 2, size - 1)
                  : three(0, 1, 2) | three(size - 3, size - 2, size - 1) << 24;
    return bytes | uint64_t{size} << 48;
  }

  static constexpr size_t SlotOf(uint64_t key) {
    return key * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(kSlots));
  }

  static constexpr bool RestMatches(std::string_view listed,
                                    std::string_view word) {
    for (size_t i = kKeyBytes; i < listed.size(); ++i) {
      if (listed[i] == '*') return true;
      if (i == word.size() || Lower(listed[i]) != Lower(word[i])) return false;
    }
    return listed.size() == word.size();
  }

  std::array<Entry, kSlots + 1> slots_ = {};
};

}  // namespace pith
