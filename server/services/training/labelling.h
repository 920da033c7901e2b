// Stored cases to labelled documents.
#pragma once

#include <cstdint>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/train/example.h"
#include "pith/v1/corpora.pb.h"
#include "server/services/jobs/job.h"
#include "server/services/limits.h"
#include "server/services/training/plan.h"

namespace pith {

// The example views the item, so it must stay where it is.
struct LabelledCase {
  v1::Case item;  // If it had no references, its extract is one.
  uint64_t fingerprint = 0;
  Example example;
};

// What the whole corpus would take of Limits::training_bytes.
size_t SampleBytes(const storage::Corpus& corpus);

// In the order of the plan's corpora, and of their cases. Corpora that together
// pass Limits::training_bytes are sampled, the largest first. Fails, naming the
// case, if one cannot be labelled. Takes the job's progress up to `share`.
absl::StatusOr<std::vector<LabelledCase>> LabelCases(const TrainingPlan& plan,
                                                     const Limits& limits,
                                                     Job& job, double share);

}  // namespace pith
