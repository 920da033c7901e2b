#include "server/services/requests.h"

#include <fmt/format.h>

#include "engine/methods/table.h"
#include "server/services/host.h"

namespace pith {

absl::StatusOr<Budget> BudgetOf(const v1::Budget& budget,
                                const Budget& otherwise) {
  const auto checked = [](Budget::Unit unit,
                          double amount) -> absl::StatusOr<Budget> {
    PITH_RETURN_IF_ERROR(CheckBudget({unit, amount}));
    return Budget{unit, amount};
  };
  switch (budget.limit_case()) {
    case v1::Budget::kSentences:
      return checked(Budget::kSentences, budget.sentences());
    case v1::Budget::kWords:
      return checked(Budget::kWords, budget.words());
    case v1::Budget::kCharacters:
      return checked(Budget::kCharacters, budget.characters());
    case v1::Budget::kRatio:
      return checked(Budget::kRatio, budget.ratio());
    case v1::Budget::LIMIT_NOT_SET:
      break;
  }
  return otherwise;
}

absl::StatusOr<Format> FormatOf(v1::Format format, Format otherwise) {
  switch (format) {
    case v1::FORMAT_UNSPECIFIED:
      return otherwise;
    case v1::FORMAT_TEXT:
      return Format::kText;
    case v1::FORMAT_MARKDOWN:
      return Format::kMarkdown;
    case v1::FORMAT_HTML:
      return Format::kHtml;
    default:
      return absl::InvalidArgumentError(fmt::format(
          "unknown format {}; use FORMAT_TEXT, FORMAT_MARKDOWN or FORMAT_HTML",
          static_cast<int>(format)));
  }
}

absl::StatusOr<ServedMethod> FindMethod(Host& host, std::string_view spec,
                                        bool has_references) {
  ServedMethod served;
  const MethodContext context{
      .find_model = [&](const std::string& reference)
          -> absl::StatusOr<std::shared_ptr<const Model>> {
        PITH_ASSIGN_OR_RETURN(served.model, host.models().Find(reference));
        return served.model.model();
      },
      .has_references = has_references,
      .most_rank = host.limits().nmf_rank,
      .most_iterations = host.limits().nmf_iterations};
  PITH_ASSIGN_OR_RETURN(served.method, MakeMethod(spec, context));
  return served;
}

}  // namespace pith
