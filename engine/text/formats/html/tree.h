// The tree construction of the HTML standard (section 13.2.6), as far as it
// decides which element a text stands in. It keeps only the open elements.
//
// Text stays in the source's order, where a browser moves what strays in a
// table to before it. An unclosed <b> or <a> ends with its block, where a
// browser opens it again in the next.
#pragma once

#include <string_view>

#include <absl/status/statusor.h>

#include "engine/text/formats/html/page.h"
#include "pith/limits.h"

namespace pith {

// Takes valid UTF-8, and fails only if blocks nest past the limit.
absl::StatusOr<Page> ParsePage(std::string_view source, Reading reading,
                               const TextLimits& limits);

}  // namespace pith
