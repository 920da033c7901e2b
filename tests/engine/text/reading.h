// Short ways for a test to analyse a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/text/analyze.h"
#include "engine/text/passage.h"

namespace pith {

inline Document DocumentOf(std::string_view text, Format format = Format::kText,
                           std::string_view language = "") {
  return Analyze({.texts = {{.text = text, .format = format}},
                  .language = language})
      .value();
}

// Each sentence's line in a summary.
inline std::vector<std::string> Lines(std::string_view text,
                                      Format format = Format::kText,
                                      std::string_view language = "") {
  const Document document = DocumentOf(text, format, language);
  std::vector<std::string> lines(document.sentences.size());
  for (uint32_t i = 0; i < lines.size(); ++i) {
    lines[i] = LineOf(PassageOf(document, i, Dateline::kTrim));
  }
  return lines;
}

inline std::string TitleOf(std::string_view text, Format format) {
  const Document document = DocumentOf(text, format);
  std::string title;
  for (const Token token : document.sources[0].title) {
    title += (title.empty() ? "" : " ") + Spelling(document, token.term);
  }
  return title;
}

inline std::string Repeat(std::string_view text, size_t times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

}  // namespace pith
