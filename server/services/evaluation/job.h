// An evaluation as a job. Its work is RunEvaluation, of server/services/host.h.
#pragma once

#include <absl/status/statusor.h>

#include "pith/v1/evaluation.pb.h"
#include "server/services/host.h"
#include "storage/jobs.h"

namespace pith {

// Checks the request, and settles its corpus, budget and model versions, so
// that the job gives the same run whenever it starts, or starts again.
absl::StatusOr<storage::NewJob> PlanEvaluation(
    Host& host, const v1::EvaluateRequest& request);

}  // namespace pith
