// The one definition of a word: a maximal run of letters, digits and marks,
// which on ASCII is ROUGE's token. In scripts without spaces, ICU's
// dictionaries break a run further.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace pith {

// Finds a text's words and counts its characters in one pass. It keeps its
// memory from one text to the next.
class WordScanner {
 public:
  // A character that is neither in a word nor white space.
  struct Symbol {
    uint32_t at;
    uint32_t words_before;
  };

  // The text is under 4 GiB, and need not be valid UTF-8.
  void Scan(std::string_view text);

  size_t size() const { return edge_count_ / 2; }

  // A word as it is written.
  std::string_view operator[](size_t index) const {
    const uint32_t* edges = &edges_[2 * index];
    return {text_.data() + edges[0], edges[1] - edges[0]};
  }

  // The first 65,536, which is more than any sentence has.
  std::span<const Symbol> symbols() const {
    return {symbols_.data(), symbol_count_};
  }

  // The characters of words, those that are not white space, and the runs of
  // those.
  uint32_t letters() const { return letters_; }
  uint32_t visible() const { return visible_; }
  uint32_t stretches() const { return stretches_; }

  // See CountWords.
  size_t BudgetWords() const;

 private:
  void ScanWindows();
  void BreakUnspacedRuns();

  std::string_view text_;
  std::vector<uint32_t> edges_;  // Where each word begins and ends.
  std::vector<Symbol> symbols_;
  size_t edge_count_ = 0;
  size_t symbol_count_ = 0;
  uint32_t letters_ = 0;
  uint32_t visible_ = 0;
  uint32_t stretches_ = 0;
  bool unspaced_ = false;  // The text has a script without spaces.
};

std::vector<std::string_view> WordsOf(std::string_view text);

// Words as a budget counts them: what white space separates, except that a
// stretch with a script without spaces counts for each of its words.
size_t CountWords(std::string_view text);

}  // namespace pith
