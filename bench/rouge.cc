// Times the engine's ROUGE in rouge-score's mode, and prints as JSON the
// processor seconds and the sum of all F scores.
//
//   bench_rouge PAIRS stem|plain METRIC...
//
// PAIRS is a corpus whose `text` is the candidate. Each is scored once.

#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "engine/rouge/scorer.h"

int main(int argc, char** argv) {
  namespace rouge = pith::rouge;
  using pith::bench::OrExit;
  if (argc < 4)
    pith::bench::Exit("Usage: bench_rouge PAIRS stem|plain METRIC...");
  const auto pairs = OrExit(pith::bench::ReadCases(argv[1]));
  rouge::Options options{.mode = rouge::Mode::kRougeScore,
                         .stem = std::string_view(argv[2]) == "stem"};
  for (int i = 3; i < argc; ++i) {
    options.metrics.push_back(
        OrExit(rouge::ParseMetric(argv[i], options.mode)));
  }

  const double start = pith::bench::Seconds();
  rouge::Scorer scorer(options);
  double sum = 0;
  for (const auto& pair : pairs) {
    const std::string_view references[] = {pair.references.front()};
    for (const rouge::Score& score :
         OrExit(scorer.Compare(pair.sources.front().text, references))) {
      sum += score.f;
    }
  }
  fmt::print("{{\"seconds\": {}, \"sum\": {}}}\n",
             pith::bench::Seconds() - start, sum);
}
