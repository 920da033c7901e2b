#include "engine/rouge/truncation.h"

#include <algorithm>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "engine/text/words/words.h"

namespace pith::rouge {
namespace {

auto Lines(std::string_view text) {
  return absl::StrSplit(absl::string_view(text.data(), text.size()), '\n');
}

std::string_view UpTo(std::string_view text, const char* end) {
  return {text.data(), end};
}

}  // namespace

std::string_view FirstWords(std::string_view text, size_t limit, Mode mode) {
  for (const absl::string_view line : Lines(text)) {
    if (absl::StripLeadingAsciiWhitespace(line).empty()) continue;
    if (absl::ascii_isspace(line.front()) && --limit == 0) {
      return UpTo(text, line.data());
    }
    for (const absl::string_view piece : absl::StrSplit(
             line, absl::ByAnyChar(" \t\v\f\r"), absl::SkipEmpty())) {
      const std::string_view field(piece.data(), piece.size());
      const bool whole = mode != Mode::kUnicode ||
                         std::ranges::all_of(field, absl::ascii_isascii);
      const size_t count = whole ? 1 : CountWords(field);
      if (count > limit) {
        const std::vector<std::string_view> words = WordsOf(field);
        if (words.size() > limit) return UpTo(text, words[limit].data());
      }
      if (count >= limit) return UpTo(text, field.data() + field.size());
      limit -= count;
    }
  }
  return text;
}

std::string_view FirstBytes(std::string_view text, size_t limit) {
  for (const absl::string_view line : Lines(text)) {
    if (line.size() >= limit) return UpTo(text, line.data() + limit);
    limit -= line.size();
  }
  return text;
}

std::string_view FirstBytesByLine(std::string_view text, size_t limit) {
  for (const absl::string_view line : Lines(text)) {
    if (line.size() >= limit) return UpTo(text, line.data() + limit);
  }
  return text;
}

}  // namespace pith::rouge
