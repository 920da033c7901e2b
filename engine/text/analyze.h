// Bytes to Document.
#pragma once

#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/document.h"
#include "pith/limits.h"
#include "pith/text.h"

namespace pith {

struct Input {
  std::vector<Text> texts;
  std::string_view language;  // ISO 639-1. If empty, it is identified.
  std::string_view query;
  // Summaries by people, which the trainer and the oracle compare with.
  std::vector<std::string_view> references;
};

// Fails with InvalidArgument for invalid UTF-8, a malformed language or input
// past a limit.
absl::StatusOr<Document> Analyze(const Input& input,
                                 const TextLimits& limits = {});

}  // namespace pith
