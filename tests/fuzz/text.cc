// Reads each input in every format, in a language that its
// size picks, and checks what every Document promises.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "engine/text/analyze.h"
#include "tests/engine/text/promises.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr auto kLanguages =
      std::to_array<std::string_view>({"", "en", "de", "fr", "el", "th", "ja"});
  std::string_view text(reinterpret_cast<const char*>(data), size);
  text = text.substr(0, pith::ValidPrefix(text));
  for (const pith::Format format :
       {pith::Format::kText, pith::Format::kMarkdown, pith::Format::kHtml,
        pith::Format::kWholeHtml, pith::Format::kMail,
        pith::Format::kTranscript}) {
    const auto document =
        pith::Analyze({.texts = {{.text = text, .format = format}},
                       .language = kLanguages[size % kLanguages.size()]});
    if (!document.ok()) continue;
    const std::string_view broken =
        pith::BrokenPromise(*document, format == pith::Format::kText);
    if (!broken.empty()) {
      std::cerr << "Broken in format " << static_cast<int>(format) << ": "
                << broken << '\n';
      std::abort();
    }
  }
  return 0;
}
