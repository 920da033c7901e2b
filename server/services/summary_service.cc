// pith.v1.SummaryService

#include <functional>
#include <string>
#include <utility>

#include <absl/container/node_hash_map.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/summarize.h"
#include "pith/v1/summaries.pb.h"
#include "server/services/batch.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "server/services/requests.h"
#include "server/services/responses.h"

namespace pith {
namespace {

// The request's `method` and `model` as one spec.
absl::StatusOr<std::string> SpecOf(const v1::SummarizeRequest& request) {
  const std::string& method = request.method();
  if (request.model().empty()) return method;
  if (request.model().find(',') != std::string::npos) {
    return absl::InvalidArgumentError(
        fmt::format("bad model {}; write NAME, NAME@VERSION or NAME@ALIAS",
                    Quote(request.model())));
  }
  return fmt::format("{}{}model={}", method.empty() ? "hmm" : method,
                     method.find(':') == std::string::npos ? ':' : ',',
                     request.model());
}

// Resolves each spec once, so one version of a model serves a whole batch.
class Summarizer {
 public:
  explicit Summarizer(Call& call) : call_(call) {}

  absl::Status operator()(const v1::SummarizeRequest& request,
                          v1::SummarizeResponse& response) {
    PITH_ASSIGN_OR_RETURN(const Budget budget, BudgetOf(request.budget()));
    PITH_ASSIGN_OR_RETURN(const OffsetUnit unit,
                          OffsetUnitOf(request.offset_unit()));
    PITH_ASSIGN_OR_RETURN(const ServedMethod* served, MethodOf(request));
    PITH_ASSIGN_OR_RETURN(Input input, InputOf(request, request.title()));
    input.query = request.query();
    PITH_ASSIGN_OR_RETURN(const Document document,
                          Analyze(input, call_.host().limits().text));
    const Task task{.budget = budget,
                    .explain = request.explain(),
                    .stopped = [this] { return call_.Stopped(); }};
    PITH_ASSIGN_OR_RETURN(Summary summary,
                          pith::Summarize(document, served->method, task));

    response.set_id(request.id());
    response.set_method(served->method.name);
    if (served->model.loaded) {
      response.set_model(served->model.name);
      response.set_model_checksum(served->model.loaded->checksum);
    }
    if (request.explain()) {
      WriteExplanation(document, summary, served->method.dateline, unit,
                       *response.mutable_explanation());
    }
    WriteSummary(document, std::move(summary), unit, response);
    call_.CountSummary(response.method(), response.model());
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<const ServedMethod*> MethodOf(
      const v1::SummarizeRequest& request) {
    PITH_ASSIGN_OR_RETURN(std::string spec, SpecOf(request));
    auto [entry, is_new] = methods_.try_emplace(std::move(spec));
    auto& served = entry->second;
    if (is_new) served = FindMethod(call_.host(), entry->first);
    if (!served.ok()) return served.status();
    return &*served;
  }

  Call& call_;
  absl::node_hash_map<std::string, absl::StatusOr<ServedMethod>> methods_;
};

absl::Status Summarize(Call& call, const v1::SummarizeRequest& request,
                       v1::SummarizeResponse& response) {
  return Summarizer(call)(request, response);
}

absl::Status BatchSummarize(Call& call, const v1::BatchSummarizeRequest& batch,
                            v1::BatchSummarizeResponse& results) {
  return ServeBatch(call, batch.requests(), results, Summarizer(call));
}

absl::Status Split(Call& call, const v1::SplitRequest& request,
                   v1::SplitResponse& response) {
  PITH_ASSIGN_OR_RETURN(const OffsetUnit unit,
                        OffsetUnitOf(request.offset_unit()));
  PITH_ASSIGN_OR_RETURN(const Input input, InputOf(request, /*title=*/{}));
  PITH_ASSIGN_OR_RETURN(const Document document,
                        Analyze(input, call.host().limits().text));
  response.set_id(request.id());
  WriteSentences(document, unit, response);
  return absl::OkStatus();
}

absl::Status BatchSplit(Call& call, const v1::BatchSplitRequest& batch,
                        v1::BatchSplitResponse& results) {
  return ServeBatch(call, batch.requests(), results,
                    std::bind_front(Split, std::ref(call)));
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
