// What an evaluation will do, settled before its job starts.
#pragma once

#include <absl/status/statusor.h>

#include "pith/v1/evaluation.pb.h"
#include "server/services/evaluation/evaluator.h"
#include "server/services/host.h"
#include "storage/jobs.h"

namespace pith {

// Checks the request, and settles its corpus, budget and model versions, so
// that the job gives the same run whenever it starts, or starts again.
absl::StatusOr<storage::NewJob> PlanEvaluation(
    Host& host, const v1::EvaluateRequest& request);

// The method, with the model that the plan has settled on, or the predictions
// in the request.
absl::StatusOr<System> FindSystem(Host& host,
                                  const v1::EvaluateRequest& request,
                                  const v1::SystemScores& planned);

}  // namespace pith
