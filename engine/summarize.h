// Document to summary, by any method.
#pragma once

#include <absl/status/statusor.h>

#include "engine/methods/method.h"
#include "engine/select/select.h"
#include "engine/text/document.h"

namespace pith {

// Fails with InvalidArgument for a bad budget, and Cancelled once the task is
// stopped.
absl::StatusOr<Selection> Summarize(const Document& document,
                                    const Method& method, const Task& task);

}  // namespace pith
