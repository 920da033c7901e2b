// How long a summary may be.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include <absl/status/status.h>

namespace pith {

// A language model's tokenizer, as far as a budget needs it.
class TokenCounter {
 public:
  virtual ~TokenCounter() = default;

  // Takes valid UTF-8, and is called from many threads at once.
  virtual size_t Count(std::string_view text) const = 0;
};

// Words, characters and tokens are hard limits on the summary's text. A
// sentence that does not fit is skipped. If none fits, the best one is cut.
struct Budget {
  enum Unit {
    kSentences,
    kWords,
    kCharacters,  // Code points, with the line breaks between sentences.
    kRatio,       // A share of the sentences: the nearest count, at least one.
    kTokens,
  };
  Unit unit = kSentences;
  double amount = 3;
  std::shared_ptr<const TokenCounter> tokenizer;  // Only for kTokens.
};

// Refuses an amount of zero or less, a ratio above 1, and tokens without a
// tokenizer.
absl::Status CheckBudget(const Budget& budget);

}  // namespace pith
