// What kind of file some bytes are.
#pragma once

#include <string_view>

namespace pith::client {

// Those from kPdf on are no text, so no other format can stand in for them.
enum class Kind {
  kText,
  kMarkdown,
  kHtml,
  kMail,
  kTranscript,
  kRst,
  kNotebook,
  kPdf,
  kDocx,
  kOdt,
  kEpub,
  kRtf,
  kSlides
};

// Goes by how the file starts, and else by its `extension`. Fails, saying what
// the file is and what to do, for a binary kind that Pith does not read.
Kind KindOf(std::string_view bytes, std::string_view extension);

// Fails in the same way for a table, JSON or XML that has no reader. `text` is
// the file's, in UTF-8.
void RefuseData(std::string_view text, std::string_view extension);

}  // namespace pith::client
