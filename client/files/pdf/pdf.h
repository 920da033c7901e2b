// PDF files, through pdftotext. Linking Poppler would put Pith under the GPL.
#pragma once

#include <string>
#include <string_view>

namespace pith::client {

// Whole HTML, with a form feed after each page. Fails for a scan, and for fonts
// that do not say which letters they draw.
std::string PdfAsHtml(std::string_view bytes);

// The same, from what `pdftotext -tsv` wrote.
std::string PdfWordsAsHtml(std::string_view tsv);

}  // namespace pith::client
