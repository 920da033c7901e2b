// A mail's body, plain or HTML, as lines at depths of quoting.
#pragma once

#include <memory>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/formats/mail/mime.h"
#include "engine/text/formats/mail/reply.h"
#include "engine/text/formats/prose.h"

namespace pith {

struct BodyLines {
  // The visible text of an HTML body, which the lines view. For a plain body
  // they view `decoded`.
  std::unique_ptr<Prose> html;
  std::vector<MailLine> lines;
};

// Fails only past a limit.
absl::StatusOr<BodyLines> LinesOfBody(const Prose& decoded, const Body& body,
                                      const TextLimits& limits);

}  // namespace pith
