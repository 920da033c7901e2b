// Which sentences of a case belong in its summary.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/document.h"
#include "pith/budget.h"

namespace pith {

// Sentences in source order: those that the passages of `extract` cover by over
// half or, where it is empty, the oracle's against Document::references. Fails
// with InvalidArgument if a passage is not in the text, or there is neither.
absl::StatusOr<std::vector<uint32_t>> LabelSentences(
    const Document& document, std::span<const std::string> extract,
    const Budget& budget);

}  // namespace pith
