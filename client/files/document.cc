#include "client/files/document.h"

#include <algorithm>
#include <initializer_list>

#include "client/files/converter.h"
#include "client/files/text.h"

namespace pith::client {
namespace {

bool IsOneOf(std::string_view extension,
             std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension) > 0;
}

v1::Format FormatOf(std::string_view extension) {
  if (IsOneOf(extension, {".md", ".markdown", ".mdown", ".mkd"})) {
    return v1::FORMAT_MARKDOWN;
  }
  if (IsOneOf(extension, {".html", ".htm", ".xhtml"})) return v1::FORMAT_HTML;
  return v1::FORMAT_TEXT;
}

std::string PdfText(std::string_view bytes) {
  std::string text = Convert(
      {"poppler-utils", {"pdftotext", "-enc", "UTF-8", "-", "-"}}, bytes);
  if (!IsBlank(text)) return text;
  throw Failure("the PDF has no text; if it is a scan, run OCR on it first");
}

// Markdown keeps headings and tables apart from the prose.
std::string OfficeMarkdown(std::string_view bytes, const std::string& kind) {
  return Convert({"pandoc",
                  {"pandoc", "--from", kind, "--to", "gfm", "--wrap=none",
                   "--standalone", "--sandbox"}},
                 bytes);
}

}  // namespace

v1::Document ReadDocument(const std::string& path,
                          const std::string& encoding) {
  const std::string bytes = ReadBytes(path);
  const std::string extension = Extension(path);
  const bool pdf = extension == ".pdf" || bytes.starts_with("%PDF-");
  const bool office = IsOneOf(extension, {".docx", ".odt", ".rtf", ".epub"});
  v1::Document document;
  if (pdf || office) {
    document.set_text(Blaming(FileName(path), [&] {
      return pdf ? PdfText(bytes) : OfficeMarkdown(bytes, extension.substr(1));
    }));
    document.set_format(pdf ? v1::FORMAT_TEXT : v1::FORMAT_MARKDOWN);
  } else {
    *document.mutable_text() = DecodeText(bytes, path, encoding);
    document.set_format(FormatOf(extension));
  }
  return document;
}

}  // namespace pith::client
