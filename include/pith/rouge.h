// ROUGE: how much of its references a candidate summary has.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/limits.h"

namespace pith {
namespace rouge {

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

// Each is set well above real summaries, and bounds time and memory.
struct Limits {
  size_t bytes = 1 << 20;  // Of a candidate, and of its references together.
  size_t references = 256;
  // A metric that compares every word with every other does at most the work of
  // two texts of this many words.
  size_t words = 25'000;

  LimitNamer name_of = OwnName;
};

// Each is from 0 to 1.
struct Score {
  double recall = 0;
  double precision = 0;
  double f = 0;
};

class Scorer;

}  // namespace rouge

// Mode::kRougeScore refuses `stop_words`, the two limits and `alpha`, which
// that package does not have.
struct RougeOptions {
  rouge::Mode mode = rouge::Mode::kUnicode;
  // "rouge-1" to "rouge-9", "rouge-l", "rouge-lsum", "rouge-w", "rouge-s4",
  // "rouge-su4", "rouge-s" or "rouge-su".
  std::vector<std::string> metrics = {"rouge-1", "rouge-2", "rouge-l"};
  bool stem = false;
  bool stop_words = false;  // Leaves them out.
  // Finds the sentences by their punctuation. Otherwise each line is one.
  bool split_summaries = false;
  int limit_words = 0;  // How much of each text counts; 0 is all.
  int limit_bytes = 0;  // Not with limit_words.
  // By default kPooled or, in Mode::kRougeScore, kBest.
  std::optional<rouge::Combine> combine;
  double alpha = 0.5;  // The weight of precision in F, from 0 to 1.
  // The ISO 639-1 code of the language whose stemmer and word lists
  // Mode::kUnicode uses.
  std::string language = "en";
};

// For one thread at a time. It keeps its memory from
// one call to the next, but no score depends on an earlier call.
class RougeScorer {
 public:
  // Fails with InvalidArgument, naming the option.
  static absl::StatusOr<RougeScorer> Create(RougeOptions options,
                                            const rouge::Limits& limits = {});

  RougeScorer(RougeScorer&& other) noexcept;
  RougeScorer& operator=(RougeScorer&& other) noexcept;
  ~RougeScorer();

  // With `combine` set, and the language and metrics in their usual spelling.
  const RougeOptions& options() const { return options_; }

  // One score for each metric, valid until the next call. A `language` that is
  // not empty overrides the options'.
  //
  // Fails with InvalidArgument if there is no reference, a text is not UTF-8 or
  // is past a limit, or the language has no list for `stop_words`.
  absl::StatusOr<std::span<const rouge::Score>> Compare(
      std::string_view candidate, std::span<const std::string_view> references,
      std::string_view language = {});

 private:
  RougeScorer(RougeOptions options, std::unique_ptr<rouge::Scorer> scorer);

  RougeOptions options_;
  std::unique_ptr<rouge::Scorer> scorer_;
};

}  // namespace pith
