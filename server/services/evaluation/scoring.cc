#include "server/services/evaluation/scoring.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "engine/status.h"
#include "engine/text/words/language.h"

namespace pith {
namespace {

using rouge::Estimate;

absl::Status Check(const v1::RougeOptions& options) {
  const auto refuse = absl::InvalidArgumentError;
  if (!v1::RougeMode_IsValid(options.mode())) {
    return refuse("unknown mode; use one of RougeMode's values");
  }
  if (!v1::Combine_IsValid(options.combine())) {
    return refuse("unknown combine; use one of Combine's values");
  }
  if (options.limit_words() < 0 || options.limit_bytes() < 0) {
    return refuse("limit_words or limit_bytes is negative; 0 means no limit");
  }
  if (options.limit_words() > 0 && options.limit_bytes() > 0) {
    return refuse("both limit_words and limit_bytes are set; give only one");
  }
  if (!(options.alpha() >= 0 && options.alpha() <= 1)) {
    return refuse(
        fmt::format("alpha is {}; give a number from 0 to 1", options.alpha()));
  }
  if (options.mode() == v1::ROUGE_MODE_ROUGE_SCORE &&
      (options.stop_words() || options.limit_words() > 0 ||
       options.limit_bytes() > 0 || options.alpha() != 0.5)) {
    return refuse(
        "the mode rouge-score has no stop_words, limit_words, limit_bytes or "
        "alpha; leave them out, or choose the mode perl or unicode");
  }
  return absl::OkStatus();
}

v1::RougeOptions WithDefaults(v1::RougeOptions options) {
  if (options.mode() == v1::ROUGE_MODE_UNSPECIFIED) {
    options.set_mode(v1::ROUGE_MODE_UNICODE);
  }
  if (options.combine() == v1::COMBINE_UNSPECIFIED) {
    options.set_combine(options.mode() == v1::ROUGE_MODE_ROUGE_SCORE
                            ? v1::COMBINE_BEST
                            : v1::COMBINE_POOLED);
  }
  if (!options.has_alpha()) options.set_alpha(0.5);
  if (options.language().empty()) options.set_language("en");
  if (options.metrics().empty()) {
    for (const char* name : {"rouge-1", "rouge-2", "rouge-l"}) {
      options.add_metrics(name);
    }
  }
  return options;
}

// All but the metrics.
rouge::Options ForEngine(const v1::RougeOptions& options) {
  using enum rouge::Mode;
  using enum rouge::Combine;
  return {.mode = options.mode() == v1::ROUGE_MODE_UNICODE ? kUnicode
                  : options.mode() == v1::ROUGE_MODE_PERL  ? kPerl
                                                           : kRougeScore,
          .stem = options.stem(),
          .stop_words = options.stop_words(),
          .limit_words = static_cast<size_t>(options.limit_words()),
          .limit_bytes = static_cast<size_t>(options.limit_bytes()),
          .combine = options.combine() == v1::COMBINE_POOLED ? kPooled
                     : options.combine() == v1::COMBINE_BEST ? kBest
                                                             : kMean,
          .alpha = options.alpha()};
}

// Writes one field of the estimates of a metric's recall, precision and F.
template <class Message>
void WriteField(const Estimate* triple, double Estimate::*field, Message& out) {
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
  v1::RougeOptions full = WithDefaults(request);
  PITH_RETURN_IF_ERROR(Check(full));
  PITH_ASSIGN_OR_RETURN(*full.mutable_language(),
                        LanguageCode(full.language()));
  Scoring scoring{.spelled_out = full,
                  .options = ForEngine(full),
                  .limits = {.bytes = limits.rouge_bytes,
                             .words = limits.rouge_words,
                             .name_of = FlagOf}};
  Strings& names = *scoring.spelled_out.mutable_metrics();
  names.Clear();
  for (const std::string& given : full.metrics()) {
    std::string name = absl::AsciiStrToLower(given);
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    if (name == "sentence-recall") {
      scoring.sentence_recall = names.size();
    } else {
      PITH_ASSIGN_OR_RETURN(scoring.options.metrics.emplace_back(),
                            rouge::ParseMetric(name, scoring.options.mode));
    }
    names.Add(std::move(name));
  }
  return scoring;
}

absl::StatusOr<std::string> Scoring::Language(std::string_view own) const {
  if (own.empty()) return spelled_out.language();
  return LanguageCode(own);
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
