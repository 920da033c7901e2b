#include "server/services/evaluation/job.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "server/services/corpora/cases.h"
#include "server/services/evaluation/evaluator.h"
#include "server/services/evaluation/runs.h"

namespace pith {
namespace {

constexpr int kMostSystems = 100;
// Of scores in memory at once, unless one system alone has more.
constexpr size_t kAveragingBytes = 48 << 20;
// About what share of a run's time goes before the averaging.
constexpr double kScoringShare = 0.9;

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
  if (summaries == 0 && std::ranges::count(request.systems(), "oracle") > 0) {
    return lacks("references for the oracle to match", "summaries");
  }
  if (corpus.cases_with_answers == 0 && scoring.Has(kAnswersKept)) {
    return lacks("answers to look for", "answers or evidence");
  }
  return scoring;
}

// The system's spec, with the model that the run has settled on.
std::string PinnedSpec(const v1::SystemScores& system) {
  if (system.model().empty()) return system.system();
  std::vector<std::string> parts =
      absl::StrSplit(system.system(), absl::ByAnyChar(":,"), absl::SkipEmpty());
  const std::string name = parts.front();
  std::erase_if(parts, [&](const std::string& part) {
    return part == name ||
           absl::StartsWith(absl::StripAsciiWhitespace(part), "model");
  });
  parts.push_back("model=" + system.model());
  return fmt::format("{}:{}", name, fmt::join(parts, ","));
}

absl::StatusOr<System> FindSystem(Host& host,
                                  const v1::EvaluateRequest& request,
                                  const v1::SystemScores& planned) {
  System system{.name = planned.system()};
  if (!system.name.starts_with("file:")) {
    PITH_ASSIGN_OR_RETURN(system.method, FindMethod(host, PinnedSpec(planned),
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

absl::Status ChangedSince(std::string_view what, const std::string& name) {
  return absl::FailedPreconditionError(
      fmt::format("the {} {} was replaced after the run began; start a new run",
                  what, Quote(name)));
}

absl::StatusOr<Evaluator> MakeEvaluator(Host& host, Job& job,
                                        const v1::EvaluateRequest& request,
                                        const v1::Run& run, int corpus_words) {
  Evaluator evaluator{.task = {.stopped = [&job] { return job.stopped(); }},
                      .limits = host.limits().text};
  PITH_ASSIGN_OR_RETURN(evaluator.task.budget, BudgetOf(host, run.budget()));
  if (run.has_cut()) evaluator.cut = run.cut();
  PITH_ASSIGN_OR_RETURN(evaluator.scoring,
                        Scoring::Of(run.options(), host.limits()));
  evaluator.label_budget = {
      Budget::kWords,
      static_cast<double>(run.budget().has_words() ? run.budget().words()
                                                   : corpus_words)};
  for (const v1::SystemScores& planned : run.systems()) {
    PITH_ASSIGN_OR_RETURN(System system, FindSystem(host, request, planned));
    const auto& model = system.method.model.loaded;
    if (model && model->checksum != planned.model_checksum()) {
      return ChangedSince("model", planned.model());
    }
    evaluator.systems.push_back(std::move(system));
  }
  return evaluator;
}

// Stores a row for each case, and counts those that each model was trained on.
absl::Status ScoreCases(Job& job, const Evaluator& evaluator,
                        const storage::Corpus& corpus, v1::Run& run) {
  std::atomic<int64_t> done = 0;
  std::vector<std::atomic<int>> trained(evaluator.systems.size());
  const auto score = [&](const v1::Case& item, std::string& row) {
    const absl::StatusOr<v1::CaseResult> result = evaluator.Evaluate(item);
    if (!result.ok()) {
      return AboutCase(
          corpus.name, item,
          absl::FailedPreconditionError(result.status().message()));
    }
    row = result->SerializeAsString();
    std::optional<uint64_t> fingerprint;
    for (size_t i = 0; i < trained.size(); ++i) {
      const auto& model = evaluator.systems[i].method.model.loaded;
      if (!model) continue;
      if (!fingerprint) fingerprint = Fingerprint(item);
      if (model->WasTrainedOn(*fingerprint)) ++trained[i];
    }
    job.set_progress(kScoringShare * ++done / corpus.cases);
    return absl::OkStatus();
  };
  PITH_RETURN_IF_ERROR(
      ForEachBatch(job.store(), corpus, [&](std::vector<v1::Case>& cases) {
        std::vector<std::string> rows(cases.size());
        PITH_RETURN_IF_ERROR(job.ForEach(
            cases.size(), [&](size_t i) { return score(cases[i], rows[i]); }));
        return job.Write([&] {
          return storage::AppendResults(job.store(), job.id(), rows);
        });
      }));
  for (size_t i = 0; i < trained.size(); ++i) {
    run.mutable_systems(i)->set_trained_cases(trained[i]);
  }
  return absl::OkStatus();
}

// Reads back the scores of `count` systems from `first` on, and averages them.
absl::Status AverageSystems(Job& job, const Scoring& scoring, StoredRun& stored,
                            int first, int count) {
  const int cases = stored.run.cases();
  std::vector<std::vector<double>> values(count);
  std::vector<double> words(count);
  for (auto& column : values) {
    column.reserve(size_t{3} * cases * stored.run.options().metrics_size());
  }
  for (int64_t read = 0; read < cases && !job.stopped();) {
    PITH_ASSIGN_OR_RETURN(const auto results, stored.Results(read));
    read += std::ssize(results);
    for (const v1::CaseResult& result : results) {
      for (int i = 0; i < count; ++i) {
        const v1::ScoredSummary& summary = result.systems(first + i);
        words[i] += summary.words();
        for (const v1::Score& score : summary.scores())
          Append(score, values[i]);
      }
    }
  }
  return job.ForEach(count, [&](size_t i) {
    v1::SystemScores& system = *stored.run.mutable_systems(first + i);
    system.set_cases(cases);
    system.set_words(words[i] / cases);
    scoring.Average(
        values[i], [&] { return job.stopped(); }, *system.mutable_metrics());
    return job.stopped() ? absl::CancelledError() : absl::OkStatus();
  });
}

size_t ScoreBytesOfASystem(const v1::Run& run) {
  return sizeof(rouge::Score) * run.cases() * run.options().metrics_size();
}

// About the most that the run holds at once.
size_t MemoryFor(const v1::Run& run, const storage::Corpus& corpus,
                 size_t request_bytes, const Limits& limits) {
  constexpr size_t kForBatches = 32 << 20;
  constexpr size_t kForEachByteAnalysed = 12;
  constexpr size_t kForEachByteOfPredictions = 6;
  const size_t analysed =
      std::min<size_t>(corpus.bytes, corpus.bytes / std::max(run.cases(), 1) *
                                         WorkerCount(limits));
  const size_t scores = ScoreBytesOfASystem(run);
  return kForBatches + kForEachByteAnalysed * analysed +
         kForEachByteOfPredictions * request_bytes +
         std::max(scores,
                  std::min(scores * run.systems_size(), kAveragingBytes));
}

absl::Status AverageAll(Job& job, const Scoring& scoring, StoredRun& stored) {
  const int systems = stored.run.systems_size();
  const int at_once = std::clamp<size_t>(
      kAveragingBytes / ScoreBytesOfASystem(stored.run), 1, systems);
  for (int first = 0; first < systems; first += at_once) {
    job.set_progress(kScoringShare + (1 - kScoringShare) * first / systems);
    PITH_RETURN_IF_ERROR(AverageSystems(job, scoring, stored, first,
                                        std::min(at_once, systems - first)));
  }
  return absl::OkStatus();
}

}  // namespace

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

absl::Status RunEvaluation(Host& host, Job& job, const std::string& request) {
  v1::EvaluateRequest parsed;
  if (!parsed.ParseFromString(request)) {
    return absl::DataLossError(
        "the stored request is damaged; start a new run");
  }
  PITH_ASSIGN_OR_RETURN(
      StoredRun stored,
      StoredRun::Find(host.store(), std::to_string(job.id())));
  v1::Run& run = stored.run;
  PITH_ASSIGN_OR_RETURN(const storage::Corpus corpus,
                        storage::GetCorpus(job.store(), run.corpus()));
  if (corpus.checksum != run.corpus_checksum()) {
    return ChangedSince("corpus", corpus.name);
  }
  PITH_ASSIGN_OR_RETURN(
      const auto memory,
      host.admission().ReserveForJob(
          MemoryFor(run, corpus, request.size(), host.limits()),
          [&] { return job.stopped(); }));
  PITH_ASSIGN_OR_RETURN(const Evaluator evaluator,
                        MakeEvaluator(host, job, parsed, run, corpus.words));
  PITH_RETURN_IF_ERROR(ScoreCases(job, evaluator, corpus, run));
  PITH_RETURN_IF_ERROR(AverageAll(job, evaluator.scoring, stored));
  run.set_release(PITH_RELEASE);  // A later one may have resumed it.
  return job.Write([&] {
    return storage::FinishJob(job.store(), job.id(), run.SerializeAsString());
  });
}

}  // namespace pith
