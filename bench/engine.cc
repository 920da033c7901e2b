// bench_engine CORPUS SPEC
//
// Summarizes each case once, at three sentences, by calling the engine. Prints
// the processor seconds spent in all, as JSON: on analysis, and on the method
// with selection.

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "engine/methods/table.h"
#include "engine/summarize.h"
#include "os/heap.h"

int main(int argc, char** argv) {
  using pith::bench::OrExit, pith::bench::Seconds;
  if (argc != 3) pith::bench::Exit("Usage: bench_engine CORPUS SPEC");
  pith::os::PreferHugePages();  // As pithd does.
  const pith::Method method = OrExit(pith::MakeMethod(argv[2], {}));
  double analysis = 0;
  double summary = 0;
  for (const auto& item : OrExit(pith::bench::ReadCases(argv[1]))) {
    const double begin = Seconds();
    const pith::Document document = OrExit(pith::Analyze(item.AsInput()));
    const double analysed = Seconds();
    OrExit(pith::Summarize(document, method, {}));
    analysis += analysed - begin;
    summary += Seconds() - analysed;
  }
  fmt::print("{{\"analysis\": {}, \"summary\": {}}}\n", analysis, summary);
}
