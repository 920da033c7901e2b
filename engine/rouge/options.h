// What to measure, and by whose rules.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/rouge.h"

namespace pith::rouge {

struct Metric {
  enum Kind {
    kNgrams,
    kLcs,          // Of the whole texts.
    kSummaryLcs,   // The union over pairs of sentences.
    kWeightedLcs,  // The same, favouring unbroken runs.
    kSkipBigrams,
    kSkipBigramsAndUnigrams,
  };
  static constexpr size_t kAnyGap = size_t{1} << 32;

  Kind kind;
  // The words of an n-gram, or the most words between those of a skip-bigram.
  size_t size = 0;
};

// RougeOptions, checked and with the metrics parsed.
struct Options {
  Mode mode = Mode::kUnicode;
  std::vector<Metric> metrics;
  bool stem = false;
  bool stop_words = false;
  bool split_summaries = false;
  size_t limit_words = 0;
  size_t limit_bytes = 0;
  Combine combine = Combine::kPooled;
  double alpha = 0.5;
};

// Reads a name such as "rouge-2". What "rouge-l" means depends on the mode.
absl::StatusOr<Metric> ParseMetric(std::string_view name, Mode mode);

}  // namespace pith::rouge
