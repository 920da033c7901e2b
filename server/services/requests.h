// The parts of a request, as the engine takes them.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "engine/methods/method.h"
#include "engine/status.h"
#include "engine/text/analyze.h"
#include "pith/budget.h"
#include "pith/summarizer.h"
#include "pith/v1/summaries.pb.h"

namespace pith {

class Host;

// An unset budget is `otherwise`. Fails if CheckBudget does, or if the host
// lacks the tokenizer.
absl::StatusOr<Budget> BudgetOf(Host& host, const v1::Budget& budget,
                                const Budget& otherwise = {});

// An unspecified format is `otherwise`.
absl::StatusOr<Format> FormatOf(v1::Format format,
                                Format otherwise = Format::kText);

absl::StatusOr<OffsetUnit> OffsetUnitOf(v1::OffsetUnit unit);

// Views any message with `text`, `documents`, `format` and `language`.
template <class Message>
absl::StatusOr<Input> InputOf(const Message& message, std::string_view title) {
  PITH_ASSIGN_OR_RETURN(const Format format, FormatOf(message.format()));
  Input input{.language = message.language()};
  if (message.documents().empty()) {
    input.texts.push_back({message.text(), title, format});
  } else if (!message.text().empty()) {
    return absl::InvalidArgumentError(
        "both text and documents are set; give only one of them");
  }
  for (const v1::Document& document : message.documents()) {
    PITH_ASSIGN_OR_RETURN(const Format own,
                          FormatOf(document.format(), format));
    input.texts.push_back({document.text(),
                           document.title().empty() ? title : document.title(),
                           own});
  }
  return input;
}

// The summarizer that a request names, within the host's limits and with its
// models.
absl::StatusOr<Summarizer> FindSummarizer(Host& host,
                                          const v1::SummarizeRequest& request);

// The same for a job, which analyses each text once for all its methods.
absl::StatusOr<Method> FindMethod(Host& host, std::string_view spec,
                                  bool has_references = false);

}  // namespace pith
