// A request to train, checked and with its defaults filled in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/v1/models.pb.h"
#include "server/services/lazy_store.h"
#include "storage/corpora.h"

namespace pith {

struct TrainingPlan {
  std::string name;
  std::vector<storage::Corpus> corpora;  // With `words` the budget to use.
  v1::ModelKind kind;
  v1::Labels labels;
  double hold_back;
  uint32_t seed;
  std::string start_from;  // A reference to a model, or "none".
};

absl::StatusOr<TrainingPlan> PlanTraining(LazyStore& store,
                                          const v1::TrainHMMRequest& request);

}  // namespace pith
