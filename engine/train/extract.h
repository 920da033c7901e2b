// Finds the passages that people chose in the text that they chose them from.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/document.h"

namespace pith {

// The sentences that the passages cover by over half, in source order. A
// passage may differ from the text in its white space. Fails with
// InvalidArgument if one is not in the text.
absl::StatusOr<std::vector<uint32_t>> LabelByExtract(
    const Document& document, std::span<const std::string> extract);

}  // namespace pith
