// Chooses the reader for a text.
#pragma once

#include <absl/status/statusor.h>

#include "engine/text/formats/prose.h"
#include "pith/limits.h"
#include "pith/text.h"

namespace pith {

// Takes valid UTF-8. Fails past a limit, and for mail that cannot be decoded.
absl::StatusOr<Prose> Read(const Text& text, const TextLimits& limits);

}  // namespace pith
