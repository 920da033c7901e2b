// How a request wants summaries scored, and their scores averaged.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/rouge/statistics.h"
#include "engine/rouge/terms.h"
#include "pith/rouge.h"
#include "pith/v1/rouge.pb.h"
#include "server/services/limits.h"

namespace pith {

using MeanScores = google::protobuf::Map<std::string, v1::MeanScore>;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

// The metrics that need a case, and not only its references.
inline constexpr char kSentenceRecall[] = "sentence-recall";
inline constexpr char kAnswersKept[] = "answers-kept";

struct Scoring {
  // Fails with InvalidArgument, naming the field.
  static absl::StatusOr<Scoring> Of(const v1::RougeOptions& request,
                                    const Limits& limits);

  bool Has(std::string_view metric) const;
  bool NeedsSummaries() const {
    return !options.metrics.empty() || Has(kSentenceRecall);
  }

  RougeScorer NewScorer() const {
    return *RougeScorer::Create(options, limits);
  }

  // Recall, precision and F of other things than words, by the same rules.
  rouge::Score ScoreOf(const rouge::Tally& tally) const;

  // `values` has, case by case, what Append gives for each metric in turn.
  void Average(std::span<const double> values, const rouge::Stopped& stopped,
               MeanScores& means) const;

  v1::RougeOptions spelled_out;  // With the defaults filled in.
  RougeOptions options;          // With only the metrics of ROUGE.
  rouge::Limits limits;
};

void Append(const v1::Score& score, std::vector<double>& values);

void Write(const rouge::Score& score, v1::Score& out);

}  // namespace pith
