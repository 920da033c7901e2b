#include "server/services/requests.h"

#include <fmt/format.h>

#include "engine/methods/table.h"
#include "server/services/host.h"

namespace pith {
namespace {

MethodContext ContextOf(Host& host) {
  return {.find_model = std::bind_front(&ModelCatalog::Find, &host.models()),
          .limits = {.max_nmf_rank = host.limits().nmf_rank,
                     .max_nmf_iterations = host.limits().nmf_iterations}};
}

}  // namespace

absl::StatusOr<Budget> BudgetOf(Host& host, const v1::Budget& budget,
                                const Budget& otherwise) {
  std::shared_ptr<const TokenCounter> tokenizer;
  if (!budget.tokenizer().empty()) {
    PITH_ASSIGN_OR_RETURN(tokenizer,
                          host.tokenizers().Find(budget.tokenizer()));
  }
  const auto checked = [&](Budget::Unit unit,
                           double amount) -> absl::StatusOr<Budget> {
    Budget given = {unit, amount, tokenizer};
    PITH_RETURN_IF_ERROR(CheckBudget(given));
    return given;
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
    case v1::Budget::kTokens:
      return checked(Budget::kTokens, budget.tokens());
    case v1::Budget::LIMIT_NOT_SET:
      break;
  }
  if (tokenizer != nullptr) return checked(otherwise.unit, otherwise.amount);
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
    case v1::FORMAT_MAIL:
      return Format::kMail;
    case v1::FORMAT_TRANSCRIPT:
      return Format::kTranscript;
    case v1::FORMAT_WHOLE_HTML:
      return Format::kWholeHtml;
    default:
      return absl::InvalidArgumentError(fmt::format(
          "unknown format {}; use a value of Format, such as FORMAT_TEXT",
          static_cast<int>(format)));
  }
}

absl::StatusOr<OffsetUnit> OffsetUnitOf(v1::OffsetUnit unit) {
  switch (unit) {
    case v1::OFFSET_UNIT_UNSPECIFIED:
    case v1::OFFSET_UNIT_UTF8_BYTES:
      return OffsetUnit::kBytes;
    case v1::OFFSET_UNIT_CODE_POINTS:
      return OffsetUnit::kCodePoints;
    case v1::OFFSET_UNIT_UTF16:
      return OffsetUnit::kUtf16;
    default:
      return absl::InvalidArgumentError(
          fmt::format("unknown offset_unit {}; use a value of OffsetUnit",
                      static_cast<int>(unit)));
  }
}

absl::StatusOr<Summarizer> FindSummarizer(Host& host,
                                          const v1::SummarizeRequest& request) {
  const MethodContext context = ContextOf(host);
  return Summarizer::Create({.method = request.method(),
                             .model = request.model(),
                             .find_model = context.find_model,
                             .limits = host.limits().text,
                             .method_limits = context.limits});
}

absl::StatusOr<Method> FindMethod(Host& host, std::string_view spec,
                                  bool has_references) {
  MethodContext context = ContextOf(host);
  context.has_references = has_references;
  return MakeMethod(spec, context);
}

}  // namespace pith
