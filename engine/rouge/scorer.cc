#include "engine/rouge/scorer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "engine/quote.h"
#include "engine/rouge/statistics.h"
#include "engine/status.h"
#include "engine/text/words/language.h"

namespace pith::rouge {
namespace {

size_t BytesOf(std::span<const std::string_view> texts) {
  size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  return bytes;
}

double Ratio(double part, double whole) {
  return whole == 0 ? 0 : part / whole;
}

double Round(double value, const Options& options) {
  return options.mode == Mode::kRougeScore ? value : RoundAsPerl(value);
}

// Perl computes F from the rounded recall and precision.
Score FromRatios(double recall, double precision, const Options& options) {
  recall = Round(recall, options);
  precision = Round(precision, options);
  const double f = Ratio(precision * recall, (1 - options.alpha) * precision +
                                                 options.alpha * recall);
  return {recall, precision, Round(f, options)};
}

double Unweighted(double hits, double whole) {
  return std::pow(Ratio(hits, whole), 1 / kRunWeight);
}

Score ScoreOf(const Metric& metric, const Tally& tally,
              const Options& options) {
  if (metric.kind != Metric::kWeightedLcs) return ScoreOf(tally, options);
  return FromRatios(Unweighted(tally.hits, tally.reference),
                    Unweighted(tally.hits, tally.candidate), options);
}

// The recall by which Perl picks the best reference.
double PerlMerit(const Metric& metric, const Tally& tally,
                 const Terms& reference) {
  switch (metric.kind) {
    case Metric::kWeightedLcs:
      return Unweighted(tally.hits, WeightOfSentences(reference));
    case Metric::kLcs:
    case Metric::kSummaryLcs:
      return Ratio(tally.hits, tally.reference);
    default:
      return RoundAsPerl(Ratio(tally.hits, tally.reference));
  }
}

// How many pairs of words the metric visits, if that is more than linear.
size_t QuadraticWork(const Metric& metric, const Terms& candidate,
                     const Terms& reference) {
  const size_t a = candidate.lines.size();
  const size_t b = reference.lines.size();
  switch (metric.kind) {
    case Metric::kLcs:
    case Metric::kSummaryLcs:
    case Metric::kWeightedLcs:
      return a * b;
    default:
      return metric.size == Metric::kAnyGap ? (a * a + b * b) / 2 : 0;
  }
}

}  // namespace

Score ScoreOf(const Tally& tally, const Options& options) {
  return FromRatios(Ratio(tally.hits, tally.reference),
                    Ratio(tally.hits, tally.candidate), options);
}

Scorer::Scorer(Options options, const Limits& limits)
    : options_(std::move(options)), limits_(limits) {}

absl::StatusOr<std::span<const Score>> Scorer::Compare(
    std::string_view candidate, std::span<const std::string_view> references,
    std::string_view language) {
  if (options_.mode != Mode::kUnicode) language = "en";
  if (options_.stop_words && LanguageOf(language).code.empty()) {
    return absl::InvalidArgumentError(fmt::format(
        "there is no stop list for the language {}; leave out stop_words",
        Quote(language)));
  }
  PITH_RETURN_IF_ERROR(CheckSizes(candidate, references));
  Read(candidate, references, language);
  for (const Metric& metric : options_.metrics) {
    PITH_RETURN_IF_ERROR(CheckWork(metric));
  }
  scores_.clear();
  for (const Metric& metric : options_.metrics) {
    scores_.push_back(options_.combine == Combine::kPooled ? Pooled(metric)
                      : options_.combine == Combine::kBest ? Best(metric)
                                                           : Mean(metric));
  }
  return scores_;
}

absl::Status Scorer::CheckSizes(
    std::string_view candidate,
    std::span<const std::string_view> references) const {
  if (references.empty()) {
    return absl::InvalidArgumentError(
        "there are no references; give at least one to score against");
  }
  if (references.size() > limits_.references) {
    return absl::InvalidArgumentError(
        fmt::format("there are {} references, and the limit is {}",
                    references.size(), limits_.references));
  }
  const size_t most = std::max(candidate.size(), BytesOf(references));
  if (most > limits_.bytes) {
    return absl::InvalidArgumentError(fmt::format(
        "{} {} bytes, and the limit for ROUGE is {} ({}); score shorter texts",
        most == candidate.size() ? "the candidate has" : "the references have",
        most, limits_.bytes, limits_.name_of("max_rouge_text")));
  }
  return absl::OkStatus();
}

absl::Status Scorer::CheckWork(const Metric& metric) const {
  size_t work = 0;
  for (const Terms& reference : references_) {
    work += QuadraticWork(metric, candidate_, reference);
  }
  if (work <= limits_.words * limits_.words) return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "the texts are too long for rouge-l, -lsum, -w, -s and -su, whose limit "
      "is the work of two texts of {} words ({}); choose other metrics, "
      "or set limit_words",
      limits_.words, limits_.name_of("max_rouge_words")));
}

void Scorer::Read(std::string_view candidate,
                  std::span<const std::string_view> references,
                  std::string_view language) {
  tokenizer_.Begin(candidate.size() + BytesOf(references), language);
  tokenizer_.Read(candidate, candidate_);
  references_.resize(references.size());
  for (size_t i = 0; i < references.size(); ++i) {
    tokenizer_.Read(references[i], references_[i]);
  }
  ngrams_.Reserve(tokenizer_.term_count());
  subsequences_.Reserve(tokenizer_.term_count());
}

Tally Scorer::Count(const Metric& metric, const Terms& reference) {
  switch (metric.kind) {
    case Metric::kNgrams:
      return ngrams_.Ngrams(candidate_.flat, reference.flat, metric.size);
    case Metric::kSkipBigrams:
      return ngrams_.SkipBigrams(candidate_.flat, reference.flat, metric.size);
    case Metric::kSkipBigramsAndUnigrams:
      return ngrams_.SkipBigramsAndUnigrams(candidate_.flat, reference.flat,
                                            metric.size);
    case Metric::kLcs:
      return subsequences_.Lcs(candidate_.flat, reference.flat);
    case Metric::kSummaryLcs:
      return subsequences_.SummaryLcs(candidate_, reference);
    case Metric::kWeightedLcs:
      return subsequences_.WeightedLcs(candidate_, reference);
  }
  return {};
}

Score Scorer::Pooled(const Metric& metric) {
  Tally sum;
  for (const Terms& reference : references_) {
    sum = sum + Count(metric, reference);
  }
  return ScoreOf(metric, sum, options_);
}

// The earliest wins a tie.
Score Scorer::Best(const Metric& metric) {
  Score best;
  double best_merit = -1;
  for (const Terms& reference : references_) {
    const Tally tally = Count(metric, reference);
    const Score score = ScoreOf(metric, tally, options_);
    const double merit = options_.mode == Mode::kRougeScore
                             ? score.f
                             : PerlMerit(metric, tally, reference);
    if (merit > best_merit) {
      best = score;
      best_merit = merit;
    }
  }
  return best;
}

Score Scorer::Mean(const Metric& metric) {
  Score sum;
  for (const Terms& reference : references_) {
    const Score score = ScoreOf(metric, Count(metric, reference), options_);
    sum.recall += score.recall;
    sum.precision += score.precision;
    sum.f += score.f;
  }
  const auto mean = [&](double total) {
    return Round(total / references_.size(), options_);
  };
  return {mean(sum.recall), mean(sum.precision), mean(sum.f)};
}

}  // namespace pith::rouge
