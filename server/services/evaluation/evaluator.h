// Summarizes and scores one case with every system of a run.
#pragma once

#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/methods/method.h"
#include "engine/text/analyze.h"
#include "pith/v1/corpora.pb.h"
#include "pith/v1/evaluation.pb.h"
#include "server/services/evaluation/scoring.h"
#include "server/services/requests.h"

namespace pith {

struct System {
  std::string name;
  Method method;                                 // Unless it has predictions.
  const v1::Predictions* predictions = nullptr;  // Must outlive it.
};

struct Evaluator {
  // Analyses the text at most once. A case without references is scored against
  // its extract. Thread-safe.
  absl::StatusOr<v1::CaseResult> Evaluate(const v1::Case& item) const;

  std::vector<System> systems;
  Task task;
  std::optional<double> cut;  // If set, it gives each case its own budget.
  Scoring scoring;
  // For sentence-recall, what the oracle may take of a case with no extract.
  Budget label_budget;
  TextLimits limits;
};

}  // namespace pith
