// HTML that is all content. ReadHtml, in prose.h, looks for a page's article.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/formats/prose.h"
#include "pith/limits.h"

namespace pith {

// Takes each element at its word, as suits a mail or a converted document. A
// single <br> becomes "\v". `quote_depths`, if given, gets the number of
// <blockquote> elements around each block.
absl::StatusOr<Prose> ReadWholeHtml(
    std::string_view text, const TextLimits& limits,
    std::vector<uint8_t>* quote_depths = nullptr);

}  // namespace pith
