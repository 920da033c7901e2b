// bench_web time|text|evidence PAGE...
//
// time      The processor's seconds from each page's text to its summary.
// text      All the text that each page shows, as JSON, a page a line.
// evidence  What the article's trees are trained on, as JSON, a page a line.

#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "bench/frame/file.h"
#include "client/files/decoder.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/article/evidence.h"
#include "engine/text/formats/html/tree.h"
#include "pith/summarizer.h"

namespace pith::bench {
namespace {

std::string JsonString(std::string_view text) {
  std::string json = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\' || static_cast<uint8_t>(byte) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(byte));
    } else {
      json += byte;
    }
  }
  return json + '"';
}

void PrintText(std::string_view text) {
  fmt::print(
      "{}\n",
      JsonString(OrExit(ParsePage(text, Reading::kWhole, {})).prose.text()));
}

void PrintEvidence(std::string_view text) {
  const Page page = OrExit(ParsePage(text, Reading::kShown, {}));
  const Layout layout(page);
  const Witness witness(page, layout);
  std::vector<std::string> blocks;
  for (uint32_t i = 0; i < page.places.size(); ++i) {
    const Block& block = page.prose.blocks()[i];
    blocks.push_back(fmt::format(
        R"({{"text":{},"kind":{},"container":{},"path":{},"evidence":[{}]}})",
        JsonString(FoldSpaces(page.prose.TextOf(block))),
        static_cast<int>(block.kind), layout.ContainerOf(i),
        layout.BoxOf(i).path,
        fmt::join(block.IsProse() ? witness.On(i) : Evidence{}, ",")));
  }
  fmt::print("[{}]\n", fmt::join(blocks, ","));
}

void PrintTime(std::span<const std::string> pages) {
  const Summarizer summarizer = OrExit(Summarizer::Create());
  const double start = Seconds();
  for (const std::string& page : pages) {
    OrExit(summarizer.Summarize({.text = page, .format = Format::kHtml}));
  }
  fmt::print("{}\n", Seconds() - start);
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) try {
  if (argc < 3)
    pith::bench::Exit("Usage: bench_web time|text|evidence PAGE...");
  std::vector<std::string> pages;
  pages.reserve(argc);
  for (int i = 2; i < argc; ++i)
    pages.push_back(
        pith::client::DecodeHtml(pith::bench::ReadFile(argv[i]), ""));
  if (std::string_view(argv[1]) == "time") {
    pith::bench::PrintTime(pages);
    return 0;
  }
  const auto print = std::string_view(argv[1]) == "text"
                         ? pith::bench::PrintText
                         : pith::bench::PrintEvidence;
  for (const std::string& page : pages) print(page);
} catch (const std::exception& failure) {
  pith::bench::Exit(failure.what());
}
