// Scores, runs and comparisons, for people to read.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "client/terminal/output.h"
#include "pith/v1/evaluation.pb.h"

namespace pith::client {

// The names in a map of metrics, sorted as JSON has them.
template <class Map>
std::vector<std::string> MetricsOf(const Map& metrics) {
  std::vector<std::string> names;
  for (const auto& [name, scores] : metrics) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

// The metric that is one number, which recall, precision and F all hold.
inline constexpr char kAnswersKept[] = "answers-kept";

// The measure by which papers give the metric.
template <class Scores>
double HeadlineOf(std::string_view metric, const Scores& scores) {
  return metric == "sentence-recall" ? scores.recall() : scores.f();
}

// Five decimals, as ROUGE-1.5.5 prints.
std::string Decimal(double score);

// Such as "running (40%)".
std::string StateOf(v1::JobState state, double progress,
                    const std::string& error = "");

// Such as "426 cases of news, at 45 words".
std::string Setting(const v1::Run& run);

// The flags that score as the run did.
std::string FlagsOf(const v1::RougeOptions& options);

// The release and, where they count, those flags.
std::string ScoredBy(const v1::Run& run);

// What a reader of the run's scores must know, a sentence each.
std::vector<std::string> Caveats(const v1::Run& run);

Table PairTable(const v1::PairScores& scores);
Table MeanTable(const v1::AverageScoresResponse& mean);
Table RunsTable(const v1::ListRunsResponse& list);
Table DifferenceTable(const v1::CompareSystemsResponse& comparison);

// What `evaluate` and `run show` print.
void PrintRun(const v1::Run& run, bool json);

void PrintComparison(const v1::CompareSystemsResponse& comparison, bool json);

}  // namespace pith::client
