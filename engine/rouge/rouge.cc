#include "pith/rouge.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "engine/rouge/scorer.h"
#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/text/words/language.h"

namespace pith {
namespace {

absl::Status Check(const RougeOptions& options) {
  if (options.limit_words < 0 || options.limit_bytes < 0) {
    return absl::InvalidArgumentError(
        "limit_words or limit_bytes is negative; 0 means no limit");
  }
  if (options.limit_words > 0 && options.limit_bytes > 0) {
    return absl::InvalidArgumentError(
        "both limit_words and limit_bytes are set; give only one");
  }
  if (!(options.alpha >= 0 && options.alpha <= 1)) {
    return absl::InvalidArgumentError(
        fmt::format("alpha is {}; give a number from 0 to 1", options.alpha));
  }
  if (options.mode == rouge::Mode::kRougeScore &&
      (options.stop_words || options.limit_words > 0 ||
       options.limit_bytes > 0 || options.alpha != 0.5)) {
    return absl::InvalidArgumentError(
        "the mode rouge-score has no stop_words, limit_words, limit_bytes or "
        "alpha; leave them out, or choose the mode perl or unicode");
  }
  return absl::OkStatus();
}

bool IsUtf8(std::string_view text) { return ValidPrefix(text) == text.size(); }

}  // namespace

absl::StatusOr<RougeScorer> RougeScorer::Create(RougeOptions options,
                                                const rouge::Limits& limits) {
  PITH_RETURN_IF_ERROR(Check(options));
  PITH_ASSIGN_OR_RETURN(options.language, LanguageCode(options.language));
  const rouge::Combine combine = options.combine.value_or(
      options.mode == rouge::Mode::kRougeScore ? rouge::Combine::kBest
                                               : rouge::Combine::kPooled);
  options.combine = combine;
  rouge::Options parsed{.mode = options.mode,
                        .stem = options.stem,
                        .stop_words = options.stop_words,
                        .split_summaries = options.split_summaries,
                        .limit_words = static_cast<size_t>(options.limit_words),
                        .limit_bytes = static_cast<size_t>(options.limit_bytes),
                        .combine = combine,
                        .alpha = options.alpha};
  for (std::string& name : options.metrics) {
    absl::AsciiStrToLower(&name);
    PITH_ASSIGN_OR_RETURN(parsed.metrics.emplace_back(),
                          rouge::ParseMetric(name, options.mode));
  }
  return RougeScorer(std::move(options), std::make_unique<rouge::Scorer>(
                                             std::move(parsed), limits));
}

RougeScorer::RougeScorer(RougeOptions options,
                         std::unique_ptr<rouge::Scorer> scorer)
    : options_(std::move(options)), scorer_(std::move(scorer)) {}

RougeScorer::RougeScorer(RougeScorer&& other) noexcept = default;
RougeScorer& RougeScorer::operator=(RougeScorer&& other) noexcept = default;
RougeScorer::~RougeScorer() = default;

absl::StatusOr<std::span<const rouge::Score>> RougeScorer::Compare(
    std::string_view candidate, std::span<const std::string_view> references,
    std::string_view language) {
  if (!IsUtf8(candidate) || !std::ranges::all_of(references, IsUtf8)) {
    return absl::InvalidArgumentError("a text is not valid UTF-8");
  }
  if (language.empty()) {
    return scorer_->Compare(candidate, references, options_.language);
  }
  PITH_ASSIGN_OR_RETURN(const std::string code, LanguageCode(language));
  return scorer_->Compare(candidate, references, code);
}

}  // namespace pith
