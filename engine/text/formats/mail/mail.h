// Mail: what each author wrote, without headers, signatures and repeats.
#pragma once

#include <string_view>

#include <absl/status/statusor.h>

#include "engine/text/formats/prose.h"

namespace pith {

// Takes a raw message, an mbox file or a body alone. Fails past a limit, and
// for mail that is encrypted, damaged or in an unknown charset.
absl::StatusOr<Prose> ReadMail(std::string_view text, const TextLimits& limits);

}  // namespace pith
