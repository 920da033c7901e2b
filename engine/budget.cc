#include "pith/budget.h"

#include <fmt/format.h>

namespace pith {

absl::Status CheckBudget(const Budget& budget) {
  if (budget.unit == Budget::kRatio) {
    if (budget.amount > 0 && budget.amount <= 1) return absl::OkStatus();
    return absl::InvalidArgumentError(fmt::format(
        "budget: ratio cannot be {}; give a share above 0 and at most 1, such "
        "as 0.2",
        budget.amount));
  }
  if ((budget.unit == Budget::kTokens) != (budget.tokenizer != nullptr)) {
    return absl::InvalidArgumentError(
        "budget: tokens and a tokenizer go together; give both or neither");
  }
  if (budget.amount >= 1) return absl::OkStatus();
  constexpr const char* kUnits[] = {"sentences", "words", "characters", "ratio",
                                    "tokens"};
  return absl::InvalidArgumentError(
      fmt::format("budget: {} cannot be {}; give 1 or more",
                  kUnits[budget.unit], budget.amount));
}

}  // namespace pith
