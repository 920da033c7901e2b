// bench_web time|evidence|tokens PAGE...
//
// time      The processor's seconds from each page's text to its summary.
// evidence  What the article's trees are trained on, as JSON, a page a line.
// tokens    Each page's tokens, in the same way.

#include <fstream>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "client/files/decoder.h"
#include "engine/text/analyze.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/article/evidence.h"
#include "engine/text/formats/html/tree.h"

namespace pith::bench {
namespace {

std::string ReadPage(const char* path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return client::DecodeHtml(bytes.str(), "");
}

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
  const double start = Seconds();
  for (const std::string& page : pages) {
    OrExit(Analyze({.texts = {{.text = page, .format = Format::kHtml}}}));
  }
  fmt::print("{}\n", Seconds() - start);
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) try {
  if (argc < 3) pith::bench::Exit("Usage: bench_web time|evidence PAGE...");
  std::vector<std::string> pages;
  for (int i = 2; i < argc; ++i)
    pages.push_back(pith::bench::ReadPage(argv[i]));
  if (std::string_view(argv[1]) == "time") {
    pith::bench::PrintTime(pages);
    return 0;
  }
  for (const std::string& page : pages) pith::bench::PrintEvidence(page);
} catch (const std::exception& failure) {
  pith::bench::Exit(failure.what());
}
