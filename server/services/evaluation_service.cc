// pith.v1.EvaluationService

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/quote.h"
#include "pith/v1/evaluation.pb.h"
#include "server/services/batch.h"
#include "server/services/calls/routes.h"
#include "server/services/evaluation/plan.h"
#include "server/services/evaluation/runs.h"
#include "server/services/evaluation/scoring.h"
#include "server/services/host.h"
#include "server/services/paging.h"

namespace pith {
namespace {

absl::StatusOr<Scoring> ScoringOfPairs(Call& call,
                                       const v1::RougeOptions& options) {
  PITH_ASSIGN_OR_RETURN(Scoring scoring,
                        Scoring::Of(options, call.host().limits()));
  for (const char* metric : {kSentenceRecall, kAnswersKept}) {
    if (!scoring.Has(metric)) continue;
    return absl::InvalidArgumentError(fmt::format(
        "{} needs the source text; use it in an evaluation", metric));
  }
  return scoring;
}

absl::Status ScorePair(const Scoring& scoring, RougeScorer& scorer,
                       const v1::Pair& pair, v1::PairScores& out) {
  if (!pair.has_candidate()) {
    return absl::InvalidArgumentError(
        "there is no candidate; give the summary to score, even if empty");
  }
  const std::vector<std::string_view> references(pair.references().begin(),
                                                 pair.references().end());
  PITH_ASSIGN_OR_RETURN(
      const auto scores,
      scorer.Compare(pair.candidate(), references, pair.language()));
  out.set_id(pair.id());
  for (size_t i = 0; i < scores.size(); ++i) {
    Write(scores[i], (*out.mutable_metrics())[scoring.spelled_out.metrics(i)]);
  }
  return absl::OkStatus();
}

absl::Status ScorePairs(Call& call, const v1::ScorePairsRequest& request,
                        v1::ScorePairsResponse& response) {
  PITH_ASSIGN_OR_RETURN(const Scoring scoring,
                        ScoringOfPairs(call, request.options()));
  RougeScorer scorer = scoring.NewScorer();
  return ServeBatch(call, request.pairs(), response,
                    [&](const v1::Pair& pair, v1::PairScores& out) {
                      return ScorePair(scoring, scorer, pair, out);
                    });
}

absl::Status AppendPair(const Scoring& scoring, const v1::PairScores& pair,
                        std::vector<double>& values) {
  for (const std::string& metric : scoring.spelled_out.metrics()) {
    const auto found = pair.metrics().find(metric);
    if (found != pair.metrics().end()) Append(found->second, values);
    const auto valid = [](double value) { return value >= 0 && value <= 1; };
    if (found == pair.metrics().end() ||
        !std::all_of(values.end() - 3, values.end(), valid)) {
      return absl::InvalidArgumentError(fmt::format(
          "the pair {} has no scores from 0 to 1 for {}; send what ScorePairs "
          "gave under the same options",
          Quote(pair.id()), metric));
    }
  }
  return absl::OkStatus();
}

absl::Status AverageScores(Call& call, Reader<v1::AverageScoresRequest>& reader,
                           v1::AverageScoresResponse& response) {
  constexpr size_t kMostScores = 10'000'000;
  v1::AverageScoresRequest request;
  PITH_ASSIGN_OR_RETURN(bool more, reader.Read(request));
  PITH_ASSIGN_OR_RETURN(const Scoring scoring,
                        ScoringOfPairs(call, request.options()));
  std::vector<double> values;
  while (more) {
    for (const v1::PairScores& pair : request.pairs()) {
      PITH_RETURN_IF_ERROR(AppendPair(scoring, pair, values));
    }
    if (values.size() > 3 * kMostScores) {
      return absl::InvalidArgumentError(
          fmt::format("the pairs times the metrics pass the limit of {}; "
                      "average fewer of either",
                      kMostScores));
    }
    response.set_cases(response.cases() + request.pairs_size());
    PITH_ASSIGN_OR_RETURN(more, reader.Read(request));
  }
  if (values.empty()) {
    return absl::InvalidArgumentError("there are no pairs; a mean needs one");
  }
  scoring.Average(
      values, [&] { return call.Stopped(); }, *response.mutable_metrics());
  return call.Stopped() ? absl::CancelledError("the call was stopped")
                        : absl::OkStatus();
}

absl::Status Evaluate(Call& call, const v1::EvaluateRequest& request,
                      v1::EvaluateResponse& response) {
  PITH_ASSIGN_OR_RETURN(const storage::NewJob plan,
                        PlanEvaluation(call.host(), request));
  PITH_ASSIGN_OR_RETURN(const storage::JobRecord job,
                        call.host().jobs().Run(plan, request.job(),
                                               [&] { return call.Stopped(); }));
  PITH_ASSIGN_OR_RETURN(*response.mutable_run(), RunOf(job));
  return absl::OkStatus();
}

absl::Status GetRun(Call& call, const v1::GetRunRequest& request,
                    v1::GetRunResponse& response) {
  PITH_ASSIGN_OR_RETURN(StoredRun stored,
                        StoredRun::Find(call.host().store(), request.id()));
  *response.mutable_run() = std::move(stored.run);
  return absl::OkStatus();
}

absl::Status ListRuns(Call& call, const v1::ListRunsRequest& request,
                      v1::ListRunsResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  PITH_ASSIGN_OR_RETURN(const int64_t before,
                        NumberOfPageToken(request.page_token()));
  PITH_ASSIGN_OR_RETURN(storage::Store* const store,
                        call.host().store().OpenIfPresent());
  if (store == nullptr) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(
      const std::vector<storage::JobRecord> jobs,
      storage::ListJobs(*store, storage::JobKind::kEvaluate, before, size + 1));
  for (const storage::JobRecord& job : jobs) {
    PITH_ASSIGN_OR_RETURN(*response.add_runs(), RunOf(job));
  }
  response.set_next_page_token(
      EndPage(*response.mutable_runs(), size, &v1::Run::id));
  return absl::OkStatus();
}

absl::Status ListCaseResults(Call& call,
                             const v1::ListCaseResultsRequest& request,
                             v1::ListCaseResultsResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  PITH_ASSIGN_OR_RETURN(const int64_t first,
                        NumberOfPageToken(request.page_token()));
  PITH_ASSIGN_OR_RETURN(const StoredRun stored,
                        StoredRun::Find(call.host().store(), request.run()));
  PITH_RETURN_IF_ERROR(stored.CheckSucceeded());
  PITH_ASSIGN_OR_RETURN(auto results, stored.Results(first, size));
  for (v1::CaseResult& result : results)
    *response.add_results() = std::move(result);
  if (const int64_t next = first + response.results_size();
      next < stored.run.cases()) {
    response.set_next_page_token(std::to_string(next));
  }
  return absl::OkStatus();
}

absl::Status CompareSystems(Call& call,
                            const v1::CompareSystemsRequest& request,
                            v1::CompareSystemsResponse& response) {
  LazyStore& store = call.host().store();
  PITH_ASSIGN_OR_RETURN(const StoredRun baseline,
                        StoredRun::Find(store, request.baseline().run()));
  PITH_ASSIGN_OR_RETURN(const StoredRun challenger,
                        StoredRun::Find(store, request.challenger().run()));
  *response.mutable_baseline() = request.baseline();
  *response.mutable_challenger() = request.challenger();
  return Compare(baseline, challenger, response);
}

absl::Status DeleteRun(Call& call, const v1::DeleteRunRequest& request,
                       v1::DeleteRunResponse& /*response*/) {
  PITH_ASSIGN_OR_RETURN(const StoredRun stored,
                        StoredRun::Find(call.host().store(), request.id()));
  return storage::DeleteJob(*stored.store, stored.id);
}

}  // namespace

void AddEvaluationRoutes(Routes& routes) {
  routes.Add(ScorePairs, {.computes = true});
  routes.Add(AverageScores);
  routes.Add(Evaluate, {.waits = true});
  routes.Add(GetRun);
  routes.Add(ListRuns);
  routes.Add(ListCaseResults);
  routes.Add(CompareSystems);
  routes.Add(DeleteRun);
}

}  // namespace pith
