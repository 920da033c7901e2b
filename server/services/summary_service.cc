// pith.v1.SummaryService

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "pith/summarizer.h"
#include "pith/v1/summaries.pb.h"
#include "server/services/batch.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "server/services/memory_need.h"
#include "server/services/requests.h"
#include "server/services/responses.h"

namespace pith {
namespace {

const TextLimits& TextLimitsOf(const Call& call) {
  return call.host().limits().text;
}

// Resolves each method once, so one version of a model serves a whole batch.
class SummaryHandler {
 public:
  explicit SummaryHandler(Call& call) : call_(call) {}

  absl::Status operator()(const v1::SummarizeRequest& request,
                          v1::SummarizeResponse& response) {
    SummaryOptions options{.query = request.query(),
                           .language = request.language(),
                           .explain = request.explain(),
                           .min_relevance = request.min_relevance(),
                           .group_by_source = request.group_by_source(),
                           .stopped = [this] { return call_.Stopped(); }};
    PITH_ASSIGN_OR_RETURN(options.budget,
                          BudgetOf(call_.host(), request.budget()));
    PITH_ASSIGN_OR_RETURN(options.offset_unit,
                          OffsetUnitOf(request.offset_unit()));
    const absl::StatusOr<Summarizer>& summarizer = SummarizerOf(request);
    PITH_RETURN_IF_ERROR(summarizer.status());
    PITH_ASSIGN_OR_RETURN(const Input input, InputOf(request, request.title()));
    PITH_ASSIGN_OR_RETURN(Summary summary,
                          summarizer->Summarize(input.texts, options));

    response.set_id(request.id());
    response.set_method(summarizer->method());
    response.set_model(summarizer->model().name);
    response.set_model_checksum(std::string(summarizer->model().checksum()));
    Write(std::move(summary), response);
    PITH_RETURN_IF_ERROR(
        AddDocumentIds(request, *response.mutable_sentences()));
    if (response.has_explanation()) {
      PITH_RETURN_IF_ERROR(AddDocumentIds(
          request, *response.mutable_explanation()->mutable_sentences()));
    }
    call_.CountSummary(response.method(), response.model());
    return absl::OkStatus();
  }

 private:
  const absl::StatusOr<Summarizer>& SummarizerOf(
      const v1::SummarizeRequest& request) {
    auto [entry, is_new] =
        summarizers_.try_emplace({request.method(), request.model()});
    if (is_new) entry->second = FindSummarizer(call_.host(), request);
    return entry->second;
  }

  Call& call_;
  std::map<std::pair<std::string, std::string>, absl::StatusOr<Summarizer>>
      summarizers_;
};

absl::Status Summarize(Call& call, const v1::SummarizeRequest& request,
                       v1::SummarizeResponse& response) {
  PITH_RETURN_IF_ERROR(call.Reserve(NeedOf(request, TextLimitsOf(call))));
  return SummaryHandler(call)(request, response);
}

absl::Status BatchSummarize(Call& call, const v1::BatchSummarizeRequest& batch,
                            v1::BatchSummarizeResponse& results) {
  PITH_RETURN_IF_ERROR(
      call.Reserve(NeedOfBatch(batch.requests(), TextLimitsOf(call))));
  return ServeBatch(call, batch.requests(), results, SummaryHandler(call));
}

absl::Status SplitOne(Call& call, const v1::SplitRequest& request,
                      v1::SplitResponse& response) {
  PITH_ASSIGN_OR_RETURN(const OffsetUnit unit,
                        OffsetUnitOf(request.offset_unit()));
  PITH_ASSIGN_OR_RETURN(const Input input, InputOf(request, /*title=*/{}));
  const SplitOptions options{.language = request.language(),
                             .offset_unit = unit,
                             .limits = TextLimitsOf(call)};
  PITH_ASSIGN_OR_RETURN(
      *response.mutable_language(),
      pith::Split(input.texts, options, [&](SourceSentence sentence) {
        Write(std::move(sentence), *response.add_sentences());
      }));
  response.set_id(request.id());
  return AddDocumentIds(request, *response.mutable_sentences());
}

absl::Status Split(Call& call, const v1::SplitRequest& request,
                   v1::SplitResponse& response) {
  PITH_RETURN_IF_ERROR(call.Reserve(NeedOf(request, TextLimitsOf(call))));
  return SplitOne(call, request, response);
}

absl::Status BatchSplit(Call& call, const v1::BatchSplitRequest& batch,
                        v1::BatchSplitResponse& results) {
  PITH_RETURN_IF_ERROR(
      call.Reserve(NeedOfBatch(batch.requests(), TextLimitsOf(call))));
  return ServeBatch(call, batch.requests(), results,
                    std::bind_front(SplitOne, std::ref(call)));
}

}  // namespace

void AddSummaryRoutes(Routes& routes) {
  const Policy policy{.role = Role::kSummarize, .computes = true};
  routes.Add(Summarize, policy);
  routes.Add(BatchSummarize, policy);
  routes.Add(Split, policy);
  routes.Add(BatchSplit, policy);
}

}  // namespace pith
