// A method's ranking under a query.
#pragma once

#include <absl/status/statusor.h>

#include "engine/methods/method.h"

namespace pith {

// The document has a query and a sentence. Fails as the method or the task's
// reranker does.
absl::StatusOr<Ranking> RankForQuery(const Document& document,
                                     const Method& method, Task task);

}  // namespace pith
