// The metrics of a pair of texts, from their terms.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/rouge/ngrams.h"
#include "engine/rouge/options.h"
#include "engine/rouge/subsequences.h"
#include "engine/rouge/terms.h"
#include "engine/rouge/tokenizer.h"

namespace pith::rouge {

// Recall, precision and F by the options' mode and alpha. 0/0 is 0.
Score ScoreOf(const Tally& tally, const Options& options);

// For one thread at a time. It keeps its memory from one call to the next, but
// no score depends on what came before.
class Scorer {
 public:
  explicit Scorer(Options options, const Limits& limits = {});
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;

  // One score for each of the options' metrics, valid until the next call. Only
  // Mode::kUnicode heeds the language, an ISO 639-1 code.
  //
  // Fails with InvalidArgument if there is no reference, a text is past a
  // limit, or the options ask for stop words in a language without a list.
  absl::StatusOr<std::span<const Score>> Compare(
      std::string_view candidate, std::span<const std::string_view> references,
      std::string_view language = "en");

 private:
  absl::Status CheckSizes(std::string_view candidate,
                          std::span<const std::string_view> references) const;
  absl::Status CheckWork(const Metric& metric) const;
  void Read(std::string_view candidate,
            std::span<const std::string_view> references,
            std::string_view language);

  Tally Count(const Metric& metric, const Terms& reference);
  Score Pooled(const Metric& metric);
  Score Best(const Metric& metric);
  Score Mean(const Metric& metric);

  const Options options_;
  const Limits limits_;
  Tokenizer tokenizer_{options_};
  NgramMatcher ngrams_;
  SubsequenceMatcher subsequences_;
  Terms candidate_;
  std::vector<Terms> references_;
  std::vector<Score> scores_;
};

}  // namespace pith::rouge
