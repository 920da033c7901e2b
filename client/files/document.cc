#include "client/files/document.h"

#include <utility>

#include "client/files/kind.h"
#include "client/files/office/office.h"
#include "client/files/pdf/pdf.h"
#include "client/files/text.h"
#include "engine/text/characters.h"
#include "engine/text/formats/mail/charset.h"
#include "engine/text/formats/mail/mailbox.h"
#include "engine/text/formats/transcript/transcript.h"

namespace pith::client {
namespace {

v1::Document DocumentOf(std::string text, v1::Format format) {
  v1::Document document;
  document.set_text(std::move(text));
  document.set_format(format);
  return document;
}

// Each part of a mail declares its own charset.
std::string MailText(std::string_view bytes, const std::string& encoding) {
  if (!encoding.empty() || ValidPrefix(bytes) == bytes.size() ||
      !IsRawMail(bytes)) {
    return Decode(bytes, encoding);
  }
  absl::StatusOr<std::string> text = MailInUtf8(bytes);
  if (text.ok()) return *std::move(text);
  throw Failure("{}; or name the file's encoding with --encoding",
                std::string(text.status().message()));
}

v1::Document ReadUnmarked(std::string text, const std::string& extension) {
  if (IsSlackJson(text) && ReadSlack(text))
    return DocumentOf(std::move(text), v1::FORMAT_TRANSCRIPT);
  if (text.starts_with('{') && text.contains("\"nbformat\"") &&
      text.contains("\"cells\"") && extension.empty()) {
    return DocumentOf(NotebookAsMarkdown(text), v1::FORMAT_MARKDOWN);
  }
  RefuseData(text, extension);
  return DocumentOf(std::move(text), v1::FORMAT_TEXT);
}

v1::Document Read(std::string_view bytes, const std::string& extension,
                  const std::string& encoding, v1::Format format) {
  const Kind kind = KindOf(bytes, extension);
  if (format != v1::FORMAT_UNSPECIFIED && kind < Kind::kPdf) {
    const bool html =
        format == v1::FORMAT_HTML || format == v1::FORMAT_WHOLE_HTML;
    return DocumentOf(html                  ? DecodeHtml(bytes, encoding)
                      : kind == Kind::kMail ? MailText(bytes, encoding)
                                            : Decode(bytes, encoding),
                      format);
  }
  const auto whole = [](std::string html) {
    return DocumentOf(std::move(html), v1::FORMAT_WHOLE_HTML);
  };
  switch (kind) {
    case Kind::kText:
      break;
    case Kind::kMarkdown:
      return DocumentOf(Decode(bytes, encoding), v1::FORMAT_MARKDOWN);
    case Kind::kHtml:
      return DocumentOf(DecodeHtml(bytes, encoding), v1::FORMAT_HTML);
    case Kind::kMail:
      return DocumentOf(MailText(bytes, encoding), v1::FORMAT_MAIL);
    case Kind::kTranscript:
      return DocumentOf(Decode(bytes, encoding), v1::FORMAT_TRANSCRIPT);
    case Kind::kNotebook:
      return DocumentOf(NotebookAsMarkdown(Decode(bytes, encoding)),
                        v1::FORMAT_MARKDOWN);
    case Kind::kRst:
      return whole(RstAsHtml(Decode(bytes, encoding)));
    case Kind::kPdf:
      return whole(PdfAsHtml(bytes));
    case Kind::kDocx:
      return whole(PandocHtml(bytes, "docx"));
    case Kind::kOdt:
      return whole(PandocHtml(bytes, "odt"));
    case Kind::kEpub:
      return whole(PandocHtml(bytes, "epub"));
    case Kind::kRtf:
      return whole(PandocHtml(RtfInUtf8(WithoutMark(bytes)), "rtf"));
    case Kind::kSlides:
      return whole(SlidesAsHtml(bytes));
  }
  return ReadUnmarked(Decode(bytes, encoding), extension);
}

}  // namespace

v1::Document ReadDocument(const std::string& path, const std::string& encoding,
                          v1::Format format) {
  CheckEncoding(encoding);
  const std::string bytes = ReadBytes(path);
  return WithErrorPrefix(FileName(path), [&] {
    return Read(bytes, Extension(path), encoding, format);
  });
}

}  // namespace pith::client
