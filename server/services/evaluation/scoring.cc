#include "server/services/evaluation/scoring.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>

#include "engine/rouge/scorer.h"
#include "engine/status.h"

namespace pith {
namespace {

using rouge::Estimate;

// The API's enumerators follow "unspecified" in the order of the library's.
static_assert(v1::ROUGE_MODE_ROUGE_SCORE ==
                  1 + static_cast<int>(rouge::Mode::kRougeScore) &&
              v1::COMBINE_MEAN == 1 + static_cast<int>(rouge::Combine::kMean));

absl::StatusOr<RougeOptions> OptionsOf(const v1::RougeOptions& request) {
  if (!v1::RougeMode_IsValid(request.mode())) {
    return absl::InvalidArgumentError(
        "unknown mode; use one of RougeMode's values");
  }
  if (!v1::Combine_IsValid(request.combine())) {
    return absl::InvalidArgumentError(
        "unknown combine; use one of Combine's values");
  }
  RougeOptions options{.stem = request.stem(),
                       .stop_words = request.stop_words(),
                       .split_summaries = request.split_summaries(),
                       .limit_words = request.limit_words(),
                       .limit_bytes = request.limit_bytes()};
  if (request.mode() != v1::ROUGE_MODE_UNSPECIFIED) {
    options.mode = static_cast<rouge::Mode>(request.mode() - 1);
  }
  if (request.combine() != v1::COMBINE_UNSPECIFIED) {
    options.combine = static_cast<rouge::Combine>(request.combine() - 1);
  }
  if (request.has_alpha()) options.alpha = request.alpha();
  if (!request.language().empty()) options.language = request.language();
  if (!request.metrics().empty()) {
    options.metrics.assign(request.metrics().begin(), request.metrics().end());
  }
  return options;
}

void SpellOut(const RougeOptions& options, v1::RougeOptions& out) {
  out.set_mode(static_cast<v1::RougeMode>(static_cast<int>(options.mode) + 1));
  if (options.combine) {
    out.set_combine(
        static_cast<v1::Combine>(static_cast<int>(*options.combine) + 1));
  }
  out.set_alpha(options.alpha);
  out.set_language(options.language);
}

// Writes one field of the estimates of a metric's recall, precision and F.
template <class Message>
void WriteField(const Estimate* triple, double Estimate::* field,
                Message& out) {
  out.set_recall(triple[0].*field);
  out.set_precision(triple[1].*field);
  out.set_f(triple[2].*field);
}

template <class Mean, class Interval>
void WriteEstimates(const Estimate* triple, Mean& mean, Interval& interval) {
  WriteField(triple, &Estimate::mean, mean);
  WriteField(triple, &Estimate::low, *interval.mutable_low());
  WriteField(triple, &Estimate::high, *interval.mutable_high());
}

}  // namespace

absl::StatusOr<Scoring> Scoring::Of(const v1::RougeOptions& request,
                                    const Limits& limits) {
  PITH_ASSIGN_OR_RETURN(RougeOptions options, OptionsOf(request));
  Scoring scoring{.spelled_out = request,
                  .limits = {.bytes = limits.rouge_bytes,
                             .words = limits.rouge_words,
                             .name_of = FlagOf}};
  Strings& names = *scoring.spelled_out.mutable_metrics();
  names.Clear();
  for (const std::string& given : std::exchange(options.metrics, {})) {
    std::string name = absl::AsciiStrToLower(given);
    if (scoring.Has(name)) continue;
    if (name != kSentenceRecall && name != kAnswersKept) {
      // At once, so that `names` stays short.
      PITH_RETURN_IF_ERROR(rouge::ParseMetric(name, options.mode).status());
      options.metrics.push_back(name);
    }
    names.Add(std::move(name));
  }
  PITH_ASSIGN_OR_RETURN(const RougeScorer checked,
                        RougeScorer::Create(std::move(options)));
  scoring.options = checked.options();
  SpellOut(scoring.options, scoring.spelled_out);
  return scoring;
}

bool Scoring::Has(std::string_view metric) const {
  const Strings& names = spelled_out.metrics();
  return std::ranges::contains(names, metric);
}

rouge::Score Scoring::ScoreOf(const rouge::Tally& tally) const {
  return rouge::ScoreOf(tally, {.mode = options.mode, .alpha = options.alpha});
}

void Scoring::Average(std::span<const double> values,
                      const rouge::Stopped& stopped, MeanScores& means) const {
  const Strings& names = spelled_out.metrics();
  const rouge::Sample sample{values, 3 * static_cast<size_t>(names.size())};
  const std::vector<Estimate> plain = rouge::BootstrapMeans(sample, stopped);
  for (int i = 0; i < names.size(); ++i) {
    v1::MeanScore& mean = means[names[i]];
    WriteEstimates(&plain[3 * i], mean, mean);
  }
  if (options.mode != rouge::Mode::kPerl) return;
  const std::vector<Estimate> printed = rouge::PerlAverages(sample, stopped);
  for (int i = 0; i < names.size(); ++i) {
    v1::PerlAverage& average = *means[names[i]].mutable_perl();
    WriteEstimates(&printed[3 * i], *average.mutable_mean(), average);
  }
}

void Append(const v1::Score& score, std::vector<double>& values) {
  values.insert(values.end(), {score.recall(), score.precision(), score.f()});
}

void Write(const rouge::Score& score, v1::Score& out) {
  out.set_recall(score.recall);
  out.set_precision(score.precision);
  out.set_f(score.f);
}

}  // namespace pith
