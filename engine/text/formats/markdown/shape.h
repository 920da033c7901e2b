#pragma once

#include <cstddef>
#include <string_view>

#include <absl/status/status.h>

#include "pith/limits.h"

namespace pith {

// The steps that md4c may take for a text of this size.
constexpr size_t kMostMarkdownWork = 16;  // For each byte.
constexpr size_t MostMarkdownWork(size_t bytes) {
  return kMostMarkdownWork * bytes + (1 << 24);
}

// Refuses Markdown on which md4c would take quadratic time or much memory.
absl::Status CheckMarkdownShape(std::string_view text,
                                const TextLimits& limits);

}  // namespace pith
