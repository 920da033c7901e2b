// bench_tokens count TOKENIZER CORPUS
// bench_tokens time TOKENIZER CORPUS [EARLIER]
//
// count  Prints the tokens of each case's text.
// time   Summarizes each case within 100 words, and then within as many tokens
//        as that summary has. Prints the processor seconds, as JSON. The
//        tokenizer first serves the corpus EARLIER, as a daemon's has.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "bench/frame/clock.h"
#include "bench/frame/file.h"
#include "pith/summarizer.h"
#include "pith/tokenizer.h"

namespace pith::bench {
namespace {

void PrintTimes(const std::string& file, const std::vector<Case>& cases,
                const std::vector<Case>& earlier) {
  const double start = Seconds();
  const auto tokenizer = OrExit(LoadTokenizer(file));
  const double load = Seconds() - start;
  // Another copy, so that counting here teaches the timed one nothing.
  const auto judge = OrExit(LoadTokenizer(file));
  const Summarizer summarizer = OrExit(Summarizer::Create());
  for (const Case& one : earlier) {
    OrExit(summarizer.Summarize(one.AsInput().texts,
                                {.budget = {Budget::kTokens, 130, tokenizer}}));
  }
  const auto summarize = [&](const auto& budget_of,
                             std::vector<std::string>& summaries) {
    const double begin = Seconds();
    for (size_t i = 0; i < cases.size(); ++i) {
      summaries[i] = OrExit(summarizer.Summarize(cases[i].AsInput().texts,
                                                 {.budget = budget_of(i)}))
                         .text;
    }
    return Seconds() - begin;
  };
  std::vector<std::string> summaries(cases.size());
  const auto in_words = [](size_t) { return Budget{Budget::kWords, 100}; };
  summarize(in_words, summaries);  // Warms the word cache for both.
  const double words = summarize(in_words, summaries);
  std::vector<double> budgets;
  budgets.reserve(cases.size());
  for (const std::string& summary : summaries) {
    budgets.push_back(std::max<size_t>(judge->Count(summary), 1));
  }
  const double tokens = summarize(
      [&](size_t i) { return Budget{Budget::kTokens, budgets[i], tokenizer}; },
      summaries);
  fmt::print("{{\"load\": {}, \"words\": {}, \"tokens\": {}}}\n", load,
             words / cases.size(), tokens / cases.size());
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) {
  using pith::bench::OrExit;
  if (argc != 4 && argc != 5)
    pith::bench::Exit(
        "Usage: bench_tokens count|time TOKENIZER CORPUS [EARLIER]");
  const std::string file = pith::bench::ReadFile(argv[2]);
  const auto cases = OrExit(pith::bench::ReadCases(argv[3]));
  if (std::string_view(argv[1]) == "time") {
    pith::bench::PrintTimes(file, cases,
                            argc == 5 ? OrExit(pith::bench::ReadCases(argv[4]))
                                      : std::vector<pith::bench::Case>());
    return 0;
  }
  const auto tokenizer = OrExit(pith::LoadTokenizer(file));
  for (const pith::bench::Case& one : cases) {
    fmt::print("{}\n", tokenizer->Count(one.sources[0].text));
  }
}
