// Office files and other markup, turned into a format that a request can have.
#pragma once

#include <string>
#include <string_view>

namespace pith::client {

// Whole HTML, through pandoc. `kind` is pandoc's name for the format.
std::string PandocHtml(std::string_view bytes, const std::string& kind);

// The same for reStructuredText, with what Sphinx adds to it.
std::string RstAsHtml(std::string_view rst);

// RTF with its escapes and code pages turned into UTF-8, since pandoc ignores
// the latter and drops the character after the former.
std::string RtfInUtf8(std::string_view rtf);

// Whole HTML of a .pptx file: each slide with its notes, and then a form feed.
std::string SlidesAsHtml(std::string_view bytes);

// Markdown of a Jupyter notebook's cells, without their output.
std::string NotebookAsMarkdown(std::string_view json);

}  // namespace pith::client
