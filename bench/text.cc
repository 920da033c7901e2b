// bench_text CORPORA
//
// The time from bytes to Document, as a table.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "engine/text/analyze.h"

namespace pith::bench {
namespace {

// Microseconds of processor time for 4,000 bytes.
double Time(std::span<const Case> cases) {
  size_t bytes = 0;
  const double start = Seconds();
  for (const Case& one : cases) {
    Input input = one.AsInput();
    input.references.clear();
    OrExit(Analyze(input));
    for (const Text& text : input.texts) bytes += text.text.size();
  }
  return (Seconds() - start) * 1e6 * 4000 / bytes;
}

// Each text is timed once, after others of its kind have warmed the word cache.
void PrintSpeed(const std::string& folder) {
  fmt::print("| Corpus | µs per 4 kB | MB/s |\n|---|--:|--:|\n");
  for (const std::string_view name :
       {"cnndm", "bbc", "scisumm", "qmsum", "orangesum-fr"}) {
    const auto read = [&](std::string_view part) {
      return OrExit(
          ReadCases(fmt::format("{}/{}.{}.jsonl", folder, name, part)));
    };
    const std::vector<Case> unseen = read("test");
    Time(read("train"));
    const double micros = Time(unseen);
    fmt::print("| `{}.test` | {:.1f} | {:.0f} |\n", name, micros,
               4000 / micros);
  }
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) {
  if (argc != 2) pith::bench::Exit("Usage: bench_text CORPORA");
  pith::bench::PrintSpeed(argv[1]);
}
