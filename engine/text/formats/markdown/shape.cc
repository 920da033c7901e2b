#include "engine/text/formats/markdown/shape.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/characters.h"
#include "engine/text/formats/lines.h"
#include "engine/text/formats/prose.h"

namespace pith {
namespace {

// About how deep the line lies, by the markers and the indent that it has.
size_t DepthOf(const Line& line) {
  size_t depth = 0;
  for (size_t i = 0;
       i < line.text.size() && IsAnyOf(line.text[i], U" \t>-+*.)0123456789");
       ++i) {
    depth +=
        line.text[i] == '>' || (IsAnyOf(line.text[i], U"-+*.)") &&
                                IsSpace(CharacterAt(line.text, i + 1).code));
  }
  return depth == 0 ? 0 : depth + line.indent / 2;
}

}  // namespace

// md4c reads all the blocks before it reports any, passing over every open one
// at each blank line, and keeps 60 bytes for each mark in a paragraph.
absl::Status CheckMarkdownShape(std::string_view text,
                                const TextLimits& limits) {
  size_t depth = 0;
  size_t passes = 0;
  size_t markers = 0;
  const char* paragraph = text.data();
  for (LineReader lines(text);;) {
    const char* last_end = lines.rest().data();
    const auto line = lines.Next();
    passes +=
        depth * std::count(last_end,
                           line ? line->text.data() : text.data() + text.size(),
                           '\n');
    if (passes > MostMarkdownWork(text.size())) return TooDeep(limits);
    if (!line) return absl::OkStatus();
    const size_t own_depth = DepthOf(*line);
    markers += own_depth;
    if (markers > limits.max_sentences + MostMarkdownWork(0)) {
      return TooManySentences(limits);
    }
    depth =
        std::max(own_depth, line->indent == 0 && line->after_blank ? 0 : depth);
    if (depth > limits.max_nesting) return TooDeep(limits);
    if (line->after_blank) paragraph = line->text.data();
    if (const size_t bytes = lines.rest().data() - paragraph;
        bytes > limits.max_html) {
      return absl::InvalidArgumentError(fmt::format(
          "the Markdown has {} bytes without a blank line, more than the limit "
          "of {} ({}); send it with the format text",
          bytes, limits.max_html, limits.name_of("max_html")));
    }
  }
}

}  // namespace pith
