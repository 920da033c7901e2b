#include "server/services/evaluation/plan.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include <fmt/format.h>

#include "engine/methods/spec.h"
#include "engine/quote.h"
#include "server/services/corpora/cases.h"
#include "server/services/evaluation/runs.h"

namespace pith {
namespace {

constexpr int kMostSystems = 100;

absl::Status CheckSystems(const v1::EvaluateRequest& request) {
  if (request.systems().empty() || request.systems_size() > kMostSystems) {
    return absl::InvalidArgumentError(
        fmt::format("there are {} systems; give from 1 to {}, such as \"lead\"",
                    request.systems_size(), kMostSystems));
  }
  std::set<std::string_view> seen;
  for (const std::string& name : request.systems()) {
    if (name.empty()) {
      return absl::InvalidArgumentError("a system is empty; name a method");
    }
    if (!seen.insert(name).second) {
      return absl::InvalidArgumentError(
          fmt::format("the system {} comes twice; give it once", Quote(name)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckBudget(Host& host, const v1::EvaluateRequest& request) {
  if (!request.has_cut()) return BudgetOf(host, request.budget()).status();
  if (request.budget().limit_case() != v1::Budget::LIMIT_NOT_SET) {
    return absl::InvalidArgumentError(
        "both a budget and a cut are set; give only one");
  }
  if (request.cut() >= 1 && std::isfinite(request.cut()))
    return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "the cut is {}; give 1 or more, such as 10 for a tenth", request.cut()));
}

void SettleBudget(const v1::EvaluateRequest& request,
                  const storage::Corpus& corpus, v1::Run& run) {
  constexpr double kUsualCut = 10;
  if (request.budget().limit_case() != v1::Budget::LIMIT_NOT_SET) {
    *run.mutable_budget() = request.budget();
  } else if (request.has_cut() || corpus.words == 0) {
    run.set_cut(request.has_cut() ? request.cut() : kUsualCut);
  } else {
    run.mutable_budget()->set_words(corpus.words);
  }
}

// How to score on the corpus. Fails if it lacks what that needs.
absl::StatusOr<Scoring> ScoringFor(const v1::EvaluateRequest& request,
                                   const storage::Corpus& corpus,
                                   const Limits& limits) {
  const int64_t summaries =
      corpus.cases_with_references + corpus.cases_with_extract;
  v1::RougeOptions options = request.options();
  if (options.metrics().empty() && corpus.cases_with_answers > summaries) {
    options.add_metrics(kAnswersKept);
  }
  PITH_ASSIGN_OR_RETURN(Scoring scoring, Scoring::Of(options, limits));
  const auto lacks = [&](std::string_view what, std::string_view remedy) {
    return absl::FailedPreconditionError(
        fmt::format("the corpus {} has no {}; import it again with its {}",
                    Quote(corpus.name), what, remedy));
  };
  if (summaries == 0 && scoring.NeedsSummaries()) {
    return lacks("references to score against", "summaries");
  }
  if (summaries == 0 && std::ranges::contains(request.systems(), "oracle")) {
    return lacks("references for the oracle to match", "summaries");
  }
  if (corpus.cases_with_answers == 0 && scoring.Has(kAnswersKept)) {
    return lacks("answers to look for", "answers or evidence");
  }
  return scoring;
}

}  // namespace

absl::StatusOr<System> FindSystem(Host& host,
                                  const v1::EvaluateRequest& request,
                                  const v1::SystemScores& planned) {
  System system{.name = planned.system()};
  if (!system.name.starts_with("file:")) {
    PITH_ASSIGN_OR_RETURN(Spec spec, Spec::Parse(system.name));
    if (!planned.model().empty()) spec.Set("model", planned.model());
    PITH_ASSIGN_OR_RETURN(system.method, FindMethod(host, spec.ToString(),
                                                    /*has_references=*/true));
    return system;
  }
  const auto found = request.predictions().find(system.name);
  if (found == request.predictions().end()) {
    return absl::InvalidArgumentError(
        fmt::format("predictions has no key {}; the server opens no file, so "
                    "send its summaries there",
                    Quote(system.name)));
  }
  system.predictions = &found->second;
  return system;
}

absl::StatusOr<storage::NewJob> PlanEvaluation(
    Host& host, const v1::EvaluateRequest& request) {
  PITH_RETURN_IF_ERROR(CheckSystems(request));
  PITH_RETURN_IF_ERROR(CheckBudget(host, request));
  // A wrong request is told so before anything that the store lacks.
  PITH_RETURN_IF_ERROR(Scoring::Of(request.options(), host.limits()).status());
  v1::Run run;
  for (const std::string& name : request.systems()) {
    v1::SystemScores& planned = *run.add_systems();
    planned.set_system(name);
    PITH_ASSIGN_OR_RETURN(const System system,
                          FindSystem(host, request, planned));
    if (const Model& model = system.method.model; model.loaded) {
      planned.set_model(model.name);
      planned.set_model_checksum(model.loaded->checksum);
    }
  }

  PITH_ASSIGN_OR_RETURN(const storage::Corpus corpus,
                        FindCorpus(host.store(), request.corpus()));
  PITH_ASSIGN_OR_RETURN(const Scoring scoring,
                        ScoringFor(request, corpus, host.limits()));
  *run.mutable_options() = scoring.spelled_out;
  run.set_corpus(corpus.name);
  run.set_corpus_checksum(corpus.checksum);
  run.set_cases(corpus.cases);
  SettleBudget(request, corpus, run);
  run.set_release(PITH_RELEASE);
  return storage::NewJob{.kind = storage::JobKind::kEvaluate,
                         .subject = corpus.name,
                         .request = request.SerializeAsString(),
                         .outcome = run.SerializeAsString()};
}

}  // namespace pith
