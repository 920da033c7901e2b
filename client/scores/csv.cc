#include "client/scores/csv.h"

#include <string_view>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/scores/tables.h"

namespace pith::client {
namespace {

std::string TextCell(const std::string& text) {
  // A spreadsheet may skip white space on its way to a formula.
  const size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula =
      first != text.npos && std::string_view("=+-@").contains(text[first]);
  return fmt::format("\"{}{}\"", formula ? "'" : "",
                     absl::StrReplaceAll(text, {{"\"", "\"\""}}));
}

}  // namespace

std::string CsvHeader(const v1::Run& run) {
  std::string header = "run,id,system,words";
  for (const std::string& metric : run.options().metrics()) {
    header += metric == kAnswersKept
                  ? "," + metric
                  : fmt::format(",{0}_recall,{0}_precision,{0}_f", metric);
  }
  return header + ",summary\r\n";
}

std::string CsvRows(const v1::Run& run, const v1::CaseResult& result) {
  std::string rows;
  for (int i = 0; i < result.systems_size(); ++i) {
    const v1::ScoredSummary& summary = result.systems(i);
    rows += fmt::format("{},{},{},{}", run.id(), TextCell(result.id()),
                        TextCell(run.systems(i).system()), summary.words());
    for (int m = 0; m < summary.scores_size(); ++m) {
      const v1::Score& score = summary.scores(m);
      if (run.options().metrics(m) != kAnswersKept) {
        rows += fmt::format(",{},{}", score.recall(), score.precision());
      }
      rows += fmt::format(",{}", score.f());
    }
    rows += fmt::format(",{}\r\n", TextCell(summary.summary()));
  }
  return rows;
}

}  // namespace pith::client
