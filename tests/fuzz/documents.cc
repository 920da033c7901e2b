// Gives each input to the readers that run in the client. What they accept must
// be text that keeps the promises of a Document.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>

#include "client/failure.h"
#include "client/files/kind.h"
#include "client/files/office/office.h"
#include "client/files/pdf/pdf.h"
#include "engine/text/analyze.h"
#include "engine/text/formats/mail/charset.h"
#include "engine/text/formats/mail/mailbox.h"
#include "tests/engine/text/promises.h"

namespace pith::client {
namespace {

void Require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "Broken: " << promise << '\n';
  std::abort();
}

template <class Read>
void Check(Read read, Format format) {
  std::string text;
  try {
    text = read();
  } catch (const Failure&) {
    return;
  }
  Require(ValidPrefix(text) == text.size(), "a reader gives UTF-8");
  const auto document = Analyze({.texts = {{.text = text, .format = format}}});
  if (!document.ok()) return;
  const std::string_view broken = BrokenPromise(*document, /*plain=*/false);
  Require(broken.empty(), broken);
}

void Fuzz(std::string_view bytes) {
  Check([&] { return PdfWordsAsHtml(bytes); }, Format::kWholeHtml);
  Check([&] { return SlidesAsHtml(bytes); }, Format::kWholeHtml);
  Check([&] { return NotebookAsMarkdown(bytes); }, Format::kMarkdown);
  Check([&] { return RtfInUtf8(bytes); }, Format::kText);
  Check(
      [&] {
        if (KindOf(bytes, "") == Kind::kText)
          RefuseData(bytes.substr(0, ValidPrefix(bytes)), "");
        return IsRawMail(bytes) ? MailInUtf8(bytes).value_or("") : "";
      },
      Format::kMail);
}

}  // namespace
}  // namespace pith::client

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  pith::client::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
