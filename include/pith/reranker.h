// A model of the caller's own, such as a cross-encoder, as a second opinion.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace pith {

// Returns a score for each sentence, on any scale: higher is a better answer to
// the query. It is called once for a summary, with at most 32 sentences.
// Those of several texts come as "Title: sentence".
using Reranker = std::function<absl::StatusOr<std::vector<float>>(
    std::string_view query, std::span<const std::string> sentences)>;

}  // namespace pith
