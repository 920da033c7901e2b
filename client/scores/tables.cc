#include "client/scores/tables.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include "client/json/printer.h"

namespace pith::client {
namespace {

using Row = std::vector<std::string>;

// "rouge-score" of ROUGE_MODE_ROUGE_SCORE, given the prefix ROUGE_MODE_.
std::string Choice(const std::string& constant, std::string_view prefix) {
  const std::string rest =
      constant.substr(std::min(prefix.size(), constant.size()));
  return absl::StrReplaceAll(absl::AsciiStrToLower(rest), {{"_", "-"}});
}

std::string SizeOf(const v1::Budget& budget) {
  if (budget.has_ratio()) return fmt::format("a ratio of {}", budget.ratio());
  if (budget.has_words()) return fmt::format("{} words", budget.words());
  if (budget.has_tokens()) return fmt::format("{} tokens", budget.tokens());
  if (budget.has_characters())
    return fmt::format("{} characters", budget.characters());
  return fmt::format("{} sentence{}", budget.sentences(),
                     budget.sentences() == 1 ? "" : "s");
}

template <class Scores>
Row WithScores(Row row, const Scores& scores) {
  row.insert(row.end(), {Decimal(scores.recall()), Decimal(scores.precision()),
                         Decimal(scores.f())});
  return row;
}

template <class Mean, class Interval>
Row WithInterval(const Row& labels, const Mean& mean,
                 const Interval& interval) {
  Row row = WithScores(labels, mean);
  row.push_back(fmt::format("{} to {}", Decimal(interval.low().f()),
                            Decimal(interval.high().f())));
  return row;
}

Table MeanHeader(Row labels) {
  labels.insert(labels.end(),
                {"recall", "precision", "F", "95% interval of F"});
  return {labels};
}

void AddMean(Row labels, const v1::MeanScore& mean, Table& table) {
  table.push_back(WithInterval(labels, mean, mean));
  if (!mean.has_perl()) return;
  labels.back() += " (Perl's average)";
  table.push_back(WithInterval(labels, mean.perl().mean(), mean.perl()));
}

Table ScoresTable(const v1::Run& run) {
  Table table = MeanHeader({"metric", "system"});
  for (const std::string& metric : run.options().metrics()) {
    if (metric == kAnswersKept) continue;
    for (const v1::SystemScores& system : run.systems()) {
      AddMean({metric, system.system()}, system.metrics().at(metric), table);
    }
  }
  return table;
}

Table AnswersTable(const v1::Run& run) {
  Table table = {{"metric", "system", "mean", "95% interval"}};
  for (const v1::SystemScores& system : run.systems()) {
    const auto found = system.metrics().find(kAnswersKept);
    if (found == system.metrics().end()) break;
    const v1::MeanScore& mean = found->second;
    table.push_back({kAnswersKept, system.system(), Decimal(mean.f()),
                     fmt::format("{} to {}", Decimal(mean.low().f()),
                                 Decimal(mean.high().f()))});
  }
  return table;
}

Table SystemsTable(const v1::Run& run) {
  Table table = {{"system", "words", "model"}};
  for (const v1::SystemScores& system : run.systems()) {
    table.push_back({system.system(), fmt::format("{:.1f}", system.words()),
                     system.model()});
  }
  return table;
}

}  // namespace

std::string Decimal(double score) { return fmt::format("{:.5f}", score); }

std::string StateOf(v1::JobState state, double progress,
                    const std::string& error) {
  std::string text = Choice(v1::JobState_Name(state), "JOB_STATE_");
  if (state == v1::JOB_STATE_RUNNING)
    text += fmt::format(" ({:.0f}%)", 100 * progress);
  return error.empty() ? text : text + ": " + error;
}

std::string Setting(const v1::Run& run) {
  return fmt::format("{} case{} of {}, at {}", run.cases(),
                     run.cases() == 1 ? "" : "s", run.corpus(),
                     run.has_cut() ? fmt::format("a cut of {}", run.cut())
                                   : SizeOf(run.budget()));
}

std::string FlagsOf(const v1::RougeOptions& options) {
  std::string flags =
      fmt::format("--mode {} --combine {}",
                  Choice(v1::RougeMode_Name(options.mode()), "ROUGE_MODE_"),
                  Choice(v1::Combine_Name(options.combine()), "COMBINE_"));
  const auto add = [&](std::string_view flag, auto value, auto usual) {
    if (value != usual) flags += fmt::format(" {} {}", flag, value);
  };
  if (options.stem()) flags += " --stem";
  if (options.stop_words()) flags += " --stop-words";
  if (options.split_summaries()) flags += " --split-summaries";
  add("--limit-words", options.limit_words(), 0);
  add("--limit-bytes", options.limit_bytes(), 0);
  add("--alpha", options.alpha(), 0.5);
  add("--language", options.language(), "en");
  return flags;
}

std::string ScoredBy(const v1::Run& run) {
  const auto& metrics = run.options().metrics();
  const bool options_count = metrics.size() != 1 || metrics[0] != kAnswersKept;
  return fmt::format("Scored by Pith {}{}", run.release(),
                     options_count ? " with " + FlagsOf(run.options()) : "");
}

std::vector<std::string> Caveats(const v1::Run& run) {
  std::vector<std::string> caveats;
  for (const v1::SystemScores& system : run.systems()) {
    if (system.trained_cases() == 0) continue;
    caveats.push_back(fmt::format(
        "{} was trained on {} of these {} cases, so its scores flatter it.",
        system.model(), system.trained_cases(), system.cases()));
  }
  return caveats;
}

Table PairTable(const v1::PairScores& scores) {
  Table table = {{"metric", "recall", "precision", "F"}};
  for (const std::string& metric : MetricsOf(scores.metrics())) {
    table.push_back(WithScores({metric}, scores.metrics().at(metric)));
  }
  return table;
}

Table MeanTable(const v1::AverageScoresResponse& mean) {
  Table table = MeanHeader({"metric"});
  for (const std::string& metric : MetricsOf(mean.metrics())) {
    AddMean({metric}, mean.metrics().at(metric), table);
  }
  return table;
}

Table RunsTable(const v1::ListRunsResponse& list) {
  Table table = {{"id", "state", "started", "corpus", "cases", "systems"}};
  for (const v1::Run& run : list.runs()) {
    Row systems;
    for (const v1::SystemScores& system : run.systems())
      systems.push_back(system.system());
    table.push_back(
        {run.id(), StateOf(run.state(), run.progress()),
         absl::FormatTime("%Y-%m-%d %H:%M",
                          absl::FromUnixSeconds(run.create_time().seconds()),
                          absl::LocalTimeZone()),
         run.corpus(), std::to_string(run.cases()),
         fmt::to_string(fmt::join(systems, " "))});
  }
  return table;
}

Table DifferenceTable(const v1::CompareSystemsResponse& comparison) {
  Table table = {{"metric", "measure", "baseline", "challenger", "difference",
                  "95% interval", "t", "p"}};
  for (const std::string& metric : MetricsOf(comparison.metrics())) {
    const auto add = [&](const char* measure, const v1::Difference& d) {
      table.push_back(
          {metric, measure, Decimal(d.baseline()), Decimal(d.challenger()),
           fmt::format("{:+.5f}", d.difference()),
           fmt::format("{:+.5f} to {:+.5f}", d.low(), d.high()),
           fmt::format("{:.2f}", d.t()),
           d.p() < 1e-4 ? "<0.0001" : fmt::format("{:.4f}", d.p())});
    };
    const v1::MetricDifference& differences = comparison.metrics().at(metric);
    if (metric == kAnswersKept) {
      add("mean", differences.f());
      continue;
    }
    add("recall", differences.recall());
    add("precision", differences.precision());
    add("F", differences.f());
  }
  return table;
}

void PrintRun(const v1::Run& run, bool json) {
  if (json) return PrintJson(run);
  PrintText(fmt::format("Run {}: {}\n", run.id(), Setting(run)));
  if (run.state() != v1::JOB_STATE_SUCCEEDED) {
    return PrintText(
        "State: " + StateOf(run.state(), run.progress(), run.error()) + "\n");
  }
  PrintText(ScoredBy(run) + "\n\n");
  for (const Table& table : {ScoresTable(run), AnswersTable(run)}) {
    if (table.size() == 1) continue;
    PrintTable(table);
    Print("\n");
  }
  PrintTable(SystemsTable(run));
  for (const std::string& caveat : Caveats(run))
    PrintText('\n' + caveat + '\n');
}

void PrintComparison(const v1::CompareSystemsResponse& comparison, bool json) {
  if (json) return PrintJson(comparison);
  PrintText(fmt::format(
      "{} (run {}) against the baseline {} (run {}), on {} cases\n\n",
      comparison.challenger().system(), comparison.challenger().run(),
      comparison.baseline().system(), comparison.baseline().run(),
      comparison.cases()));
  PrintTable(DifferenceTable(comparison));
}

}  // namespace pith::client
