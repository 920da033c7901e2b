// What to measure, and by whose rules.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/limits.h"

namespace pith::rouge {

enum class Mode {
  kUnicode,     // Perl's definitions over words in any script.
  kPerl,        // ROUGE-1.5.5 (Lin, 2004).
  kRougeScore,  // Google's rouge-score 0.1.2.
};

// How several references count.
enum class Combine {
  kPooled,  // Hits and totals are added up.
  kBest,    // By recall or, in Mode::kRougeScore, by F.
  kMean,    // Of the scores against each.
};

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

struct Options {
  Mode mode = Mode::kUnicode;
  std::vector<Metric> metrics;
  bool stem = false;
  bool stop_words = false;  // Leaves them out.
  size_t limit_words = 0;   // How much of each text counts; 0 is all.
  size_t limit_bytes = 0;   // Not with limit_words.
  Combine combine = Combine::kPooled;
  double alpha = 0.5;  // The weight of precision in F, from 0 to 1.
};

// Each is set well above real summaries, and bounds time and memory.
struct Limits {
  size_t bytes = 1 << 20;  // Of a candidate, and of its references together.
  size_t references = 256;
  // A metric that compares every word with every other does at most the work of
  // two texts of this many words.
  size_t words = 25'000;

  LimitNamer name_of = OwnName;
};

// Reads a name such as "rouge-2". What "rouge-l" means depends on the mode.
absl::StatusOr<Metric> ParseMetric(std::string_view name, Mode mode);

}  // namespace pith::rouge
