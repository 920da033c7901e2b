// An evaluation as a job: RunEvaluation, of server/services/host.h.

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/quote.h"
#include "server/services/corpora/cases.h"
#include "server/services/evaluation/evaluator.h"
#include "server/services/evaluation/plan.h"
#include "server/services/evaluation/runs.h"

namespace pith {
namespace {

// Of scores in memory at once, unless one system alone has more.
constexpr size_t kAveragingBytes = 48 << 20;
// About what share of a run's time goes before the averaging.
constexpr double kScoringShare = 0.9;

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
