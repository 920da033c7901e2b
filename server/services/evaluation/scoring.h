// How a request wants summaries scored, and their scores averaged.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/rouge/scorer.h"
#include "engine/rouge/statistics.h"
#include "pith/v1/rouge.pb.h"
#include "server/services/limits.h"

namespace pith {

using MeanScores = google::protobuf::Map<std::string, v1::MeanScore>;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

struct Scoring {
  // Fails with InvalidArgument, naming the field.
  static absl::StatusOr<Scoring> Of(const v1::RougeOptions& request,
                                    const Limits& limits);

  rouge::Scorer NewScorer() const { return rouge::Scorer(options, limits); }

  // The code of a pair's or a case's language, given its own field.
  absl::StatusOr<std::string> Language(std::string_view own) const;

  // `values` has, case by case, what Append gives for each metric in turn.
  void Average(std::span<const double> values, const rouge::Stopped& stopped,
               MeanScores& means) const;

  v1::RougeOptions spelled_out;  // With the defaults filled in.
  rouge::Options options;        // Its metrics, less sentence-recall.
  rouge::Limits limits;
  std::optional<int> sentence_recall;  // Its place among the metrics.
};

void Append(const v1::Score& score, std::vector<double>& values);

void Write(const rouge::Score& score, v1::Score& out);

}  // namespace pith
