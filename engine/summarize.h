// Document to summary, by any method.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/methods/method.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"

namespace pith {

struct Pick {
  uint32_t sentence;  // Index into Document::sentences.
  Passage passage;
  float score;
  uint32_t rank;  // From 1, in the order taken.
  bool truncated;
};

struct Summary {
  std::string text;         // The picks, one a line.
  std::vector<Pick> picks;  // In source order.
  Ranking ranking;
};

// Fails with InvalidArgument for a bad budget, and Cancelled once the task is
// stopped.
absl::StatusOr<Summary> Summarize(const Document& document,
                                  const Method& method, const Task& task);

}  // namespace pith
