#include "engine/text/words/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include <unicode/brkiter.h>
#include <unicode/unistr.h>
#include <unicode/utf16.h>

#include "engine/text/characters.h"
#include "engine/text/lanes.h"
#include "engine/wide.h"

namespace pith {
namespace {

constexpr size_t kWindowBytes = 64;
constexpr size_t kMostSymbols = 1 << 16;

// Whole characters of a text. Bit i of a mask stands for the window's byte i.
struct Window {
  size_t size;
  uint64_t word;   // The bytes of letters, digits and marks.
  uint64_t space;  // The bytes of white space.
  uint64_t inner;  // Those that do not start a character.
  bool unspaced;   // It holds a letter of a script without spaces.
};

// Whether the soft hyphen at `at` has letters on both sides.
bool IsWithinWord(std::string_view text, size_t at) {
  return IsLetter(CharacterBefore(text, at).code) &&
         IsLetter(CharacterAt(text, at + 2).code);
}

// Classes the characters at the bits of `bytes`, and drops the last if it runs
// past the window.
void ClassBeyondAscii(std::string_view text, size_t begin, uint64_t bytes,
                      Window& window) {
  while (bytes != 0) {
    const size_t offset = std::countr_zero(bytes);
    const auto [code, size] = CharacterAt(text, begin + offset);
    if (offset + size > window.size) {
      window.size = offset;
      return;
    }
    const uint64_t own = ((1ULL << size) - 1) << offset;
    bytes &= ~own;
    window.inner |= own & (own - 1);
    if (IsWordCharacter(code) ||
        (code == U'\u00AD' && IsWithinWord(text, begin + offset))) {
      window.word |= own;
      window.unspaced |= IsUnspaced(code);
    } else if (IsSpace(code)) {
      window.space |= own;
    }
  }
}

Window WindowAt(std::string_view text, size_t begin) {
  Window window{.size = std::min(text.size() - begin, kWindowBytes)};
  // A text's last window is read with the bytes before it, if it has them.
  const size_t back = std::min(begin, kWindowBytes - window.size);
  std::array<Lanes, kWindowBytes / sizeof(Lanes)> bytes{};
  if (text.size() >= kWindowBytes) {
    std::memcpy(&bytes, &text[begin - back], kWindowBytes);
  } else {
    std::memcpy(&bytes, text.data(), text.size());
  }
  const auto mask = [&](auto test) {
    return (Bits(test(bytes[0])) | Bits(test(bytes[1])) << 16 |
            Bits(test(bytes[2])) << 32 | Bits(test(bytes[3])) << 48) >>
           back;
  };
  window.word = mask([](Lanes lanes) {
    return Within(lanes | 0x20, 'a', 'z') | Within(lanes, '0', '9');
  });
  window.space = mask([](Lanes lanes) {
    return Within(lanes, 0x09, 0x0D) | Within(lanes, 0x1C, 0x20);
  });
  const uint64_t beyond_ascii = mask([](Lanes lanes) { return lanes >= 0x80; });
  if (beyond_ascii == 0) return window;
  // U+0400 to U+047F are letters, and nearly all of a text in Cyrillic.
  const uint64_t leads =
      mask([](Lanes lanes) { return Within(lanes, 0xD0, 0xD1); }) &
      mask([](Lanes lanes) { return Within(lanes, 0x80, 0xBF); }) >> 1;
  window.word |= leads | leads << 1;
  window.inner = leads << 1;
  ClassBeyondAscii(text, begin, beyond_ascii & ~window.word, window);
  return window;
}

bool HasUnspaced(std::string_view word) { return !NoneOf(word, IsUnspaced); }

// Calls `visit` with the size of each word that ICU finds in a run of letters.
template <typename Visit>
void BreakByDictionary(std::string_view run, Visit visit) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  while (!run.empty()) {
    // No phrase is this long, and ICU's time grows faster than its input.
    size_t size = std::min<size_t>(run.size(), 1024);
    while (size < run.size() && IsContinuation(run[size])) ++size;
    // ICU reads UTF-16 in place, and would copy UTF-8 far more slowly.
    const auto units = icu::UnicodeString::fromUTF8(run.substr(0, size));
    breaks->setText(units);
    for (int32_t unit = 0, end = 0;
         (end = breaks->next()) != icu::BreakIterator::DONE;) {
      size_t bytes = 0;
      while (unit < end) {
        const Character next = CharacterAt(run, bytes);
        bytes += next.size;
        unit += U16_LENGTH(next.code);
      }
      visit(bytes);
      run.remove_prefix(bytes);
    }
  }
}

template <typename T>
T* Room(std::vector<T>& buffer, size_t used) {
  if (buffer.size() < used + kWindowBytes + 1) [[unlikely]] {
    buffer.resize(used + used / 2 + 2 * kWindowBytes);
  }
  return &buffer[used];
}

}  // namespace

// Wide for the sake of the instruction that counts bits.
PITH_WIDE void WordScanner::ScanWindows() {
  const std::string_view text = text_;
  uint64_t after_word = 0;
  uint64_t after_space = 1;
  for (size_t at = 0; at < text.size();) {
    const Window window = WindowAt(text, at);
    const uint64_t all = ~0ULL >> (kWindowBytes - window.size);
    const uint64_t visible = all & ~window.inner & ~window.space;
    const uint64_t edges =
        (window.word ^ (window.word << 1 | after_word)) & all;
    letters_ += std::popcount(visible & window.word);
    visible_ += std::popcount(visible);
    stretches_ += std::popcount(visible & (window.space << 1 | after_space));
    unspaced_ |= window.unspaced;

    Symbol* symbol = Room(symbols_, symbol_count_);
    for (uint64_t bits = visible & ~window.word; bits != 0; bits &= bits - 1) {
      const size_t so_far =
          edge_count_ + std::popcount(edges & (bits ^ (bits - 1)));
      *symbol++ = {static_cast<uint32_t>(at + std::countr_zero(bits)),
                   static_cast<uint32_t>(so_far / 2)};
    }
    symbol_count_ = std::min<size_t>(symbol - symbols_.data(), kMostSymbols);
    uint32_t* edge = Room(edges_, edge_count_);
    for (uint64_t bits = edges; bits != 0; bits &= bits - 1) {
      *edge++ = at + std::countr_zero(bits);
    }
    edge_count_ = edge - edges_.data();

    after_word = window.word >> (window.size - 1) & 1;
    after_space = window.space >> (window.size - 1) & 1;
    at += window.size;
  }
  if (after_word != 0) edges_[edge_count_++] = text.size();
}

void WordScanner::Scan(std::string_view text) {
  text_ = text;
  edge_count_ = symbol_count_ = letters_ = visible_ = stretches_ = 0;
  unspaced_ = false;
  ScanWindows();
  if (unspaced_) BreakUnspacedRuns();
}

void WordScanner::BreakUnspacedRuns() {
  std::vector<uint32_t> edges;
  edges.reserve(edges_.size());
  size_t symbol = 0;
  for (size_t i = 0; i <= size(); ++i) {
    while (symbol < symbol_count_ && symbols_[symbol].words_before == i) {
      symbols_[symbol++].words_before = edges.size() / 2;
    }
    if (i == size()) break;
    uint32_t at = edges_[2 * i];
    const auto add = [&](size_t size) {
      edges.push_back(at);
      edges.push_back(at += size);
    };
    if (const std::string_view run = (*this)[i]; HasUnspaced(run)) {
      BreakByDictionary(run, add);
    } else {
      add(run.size());
    }
  }
  edge_count_ = edges.size();
  edges_ = std::move(edges);
}

size_t WordScanner::BudgetWords() const {
  if (!unspaced_) return stretches_;
  const auto visible = [](char32_t code) { return !IsSpace(code); };
  size_t count = 0;
  size_t next = 0;
  size_t at = 0;
  while ((at = SkipWhile(text_, at, IsSpace)) < text_.size()) {
    at = SkipWhile(text_, at, visible);
    const size_t first = next;
    bool unspaced = false;
    for (; next < size() && edges_[2 * next] < at; ++next) {
      unspaced = unspaced || HasUnspaced((*this)[next]);
    }
    count += unspaced ? next - first : 1;
  }
  return count;
}

std::vector<std::string_view> WordsOf(std::string_view text) {
  WordScanner scanner;
  scanner.Scan(text);
  std::vector<std::string_view> words(scanner.size());
  for (size_t i = 0; i < words.size(); ++i) words[i] = scanner[i];
  return words;
}

size_t CountWords(std::string_view text) {
  WordScanner scanner;
  scanner.Scan(text);
  return scanner.BudgetWords();
}

}  // namespace pith
