// What is summarized.
#pragma once

#include <string_view>

namespace pith {

enum class Format {
  // Plain text. One that is plainly a raw mail, a transcript or a chat is read
  // as such. Form feeds part its pages.
  kText,
  kMarkdown,
  kHtml,        // A web page, of which only the article is read.
  kMail,        // A raw message, an mbox file or the body of a reply.
  kTranscript,  // Subtitles, a meeting's transcript or a chat.
  // HTML that is all content, as a converter writes it. Form feeds part its
  // pages.
  kWholeHtml,
};

// Views its strings, which are UTF-8.
struct Text {
  std::string_view text;
  std::string_view title;  // If empty, a leading heading serves.
  Format format = Format::kText;
};

}  // namespace pith
