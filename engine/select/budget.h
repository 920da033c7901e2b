// How long a summary may be.
#pragma once

#include <absl/status/status.h>

namespace pith {

struct Budget {
  enum Unit {
    kSentences,
    kWords,       // A hard limit on the summary, as is kCharacters.
    kCharacters,  // Code points, with the line breaks between sentences.
    kRatio,       // A share of the sentences: the nearest count, at least one.
  };
  Unit unit = kSentences;
  double amount = 3;
};

// Refuses an amount of zero or less, and a ratio above 1.
absl::Status CheckBudget(const Budget& budget);

}  // namespace pith
