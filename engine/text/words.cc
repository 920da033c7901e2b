#include "engine/text/words.h"

#include <algorithm>
#include <memory>

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include "engine/text/lanes.h"

namespace pith {
namespace {

// Classes the characters that start at the bits of `leads`, and drops the last
// if it runs past the window.
void ClassBeyondAscii(std::string_view text, uint64_t leads, Window& window) {
  for (; leads != 0; leads &= leads - 1) {
    const size_t offset = std::countr_zero(leads);
    const auto [code, size] = CharacterAt(text, window.begin + offset);
    if (offset + size > window.size) {
      window.size = offset;
      return;
    }
    const uint64_t bytes = ((1ULL << size) - 1) << offset;
    if (IsWordCharacter(code)) {
      window.word |= bytes;
      window.unspaced |= IsUnspaced(code);
    } else if (IsSpace(code)) {
      window.space |= bytes;
    }
  }
}

bool HasUnspaced(std::string_view word) {
  const auto spaced = [](char32_t code) { return !IsUnspaced(code); };
  return SkipWhile(word, 0, spaced) < word.size();
}

// Appends the words that ICU's dictionaries find.
void BreakByDictionary(std::string_view run,
                       std::vector<std::string_view>& words) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, run.data(), std::ssize(run), &status);
  breaks->setText(&text, status);
  int32_t begin = 0;
  for (int32_t end = breaks->next(); end != icu::BreakIterator::DONE;
       end = breaks->next()) {
    words.push_back(run.substr(begin, end - begin));
    begin = end;
  }
  utext_close(&text);
}

}  // namespace

Window WindowAt(std::string_view text, size_t begin) {
  Window window{.begin = begin,
                .size = std::min<size_t>(text.size() - begin, 64)};
  uint64_t leads = 0;
  uint64_t continuations = 0;
  for (size_t offset = 0; offset < window.size; offset += sizeof(Lanes)) {
    const Lanes lanes = LoadLanes(text, begin + offset);
    window.word |=
        Bits(Within(lanes | 0x20, 'a', 'z') | Within(lanes, '0', '9'))
        << offset;
    window.space |= Bits(Within(lanes, 0x09, 0x0D) | Within(lanes, 0x1C, 0x20))
                    << offset;
    leads |= Bits(lanes >= 0xC0) << offset;
    continuations |= Bits(Within(lanes, 0x80, 0xBF)) << offset;
  }
  ClassBeyondAscii(text, leads, window);
  window.characters = ~continuations & ~0ULL >> (64 - window.size);
  return window;
}

std::span<const std::string_view> BreakRun(std::string_view run) {
  // No phrase is this long, and ICU's time grows faster than its input.
  constexpr size_t kMostBytes = 1024;
  thread_local std::vector<std::string_view> words;
  words.clear();
  if (!HasUnspaced(run)) return {&words.emplace_back(run), 1};
  while (!run.empty()) {
    size_t size = std::min(run.size(), kMostBytes);
    while (size < run.size() && IsContinuation(run[size])) ++size;
    BreakByDictionary(run.substr(0, size), words);
    run.remove_prefix(size);
  }
  return words;
}

std::vector<std::string_view> WordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  ScanWords(
      text, [&](std::string_view word) { words.push_back(word); },
      [](const Window&) {});
  return words;
}

size_t CountWords(std::string_view text) {
  return CountWords(text, WordsOf(text));
}

size_t CountWords(std::string_view text,
                  std::span<const std::string_view> words) {
  const auto visible = [](char32_t code) { return !IsSpace(code); };
  size_t count = 0;
  auto next = words.begin();
  size_t at = 0;
  while ((at = SkipWhile(text, at, IsSpace)) < text.size()) {
    at = SkipWhile(text, at, visible);
    const auto first = next;
    while (next != words.end() && next->data() < text.data() + at) ++next;
    count += std::any_of(first, next, HasUnspaced) ? next - first : 1;
  }
  return count;
}

}  // namespace pith
