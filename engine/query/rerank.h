// A second opinion on the best few sentences, from a model of the caller's.
#pragma once

#include <span>

#include <absl/status/status.h>

#include "engine/text/document.h"
#include "pith/reranker.h"

namespace pith {

// Moves the logits of the best sentences by the reranker's scores, and keeps
// them above the rest. Fails as it does, or if its scores are not one finite
// number for each.
absl::Status Rerank(const Document& document, std::string_view query,
                    const Reranker& reranker, std::span<float> logits);

}  // namespace pith
