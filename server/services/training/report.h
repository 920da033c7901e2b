// How a new model does on cases that it has not seen.
#pragma once

#include <span>

#include <absl/status/statusor.h>

#include "engine/model/parameters.h"
#include "pith/v1/model_file.pb.h"
#include "server/services/host.h"
#include "server/services/training/labelling.h"

namespace pith {

// Scores `model` beside a baseline and the built-in default. Needs two cases or
// more, which are all questions or all summaries.
absl::StatusOr<v1::TrainingReport> ReportOn(
    Host& host, Job& job, const Parameters& model,
    std::span<const LabelledCase* const> held_back);

}  // namespace pith
