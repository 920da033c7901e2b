#include "server/services/evaluation/runs.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/rouge/statistics.h"
#include "engine/status.h"
#include "server/services/jobs/jobs.h"

namespace pith {
namespace {

absl::Status Damaged(int64_t id) {
  return absl::DataLossError(fmt::format(
      "run {} is damaged; restore the store from a backup, or delete the run",
      id));
}

bool FitsRun(const v1::CaseResult& result, const v1::Run& run) {
  const auto complete = [&](const v1::ScoredSummary& summary) {
    return summary.scores_size() == run.options().metrics_size();
  };
  return result.systems_size() == run.systems_size() &&
         std::all_of(result.systems().begin(), result.systems().end(),
                     complete);
}

// Reads one system's results in order.
class Cursor {
 public:
  static absl::StatusOr<Cursor> Open(const StoredRun& stored,
                                     const std::string& system) {
    PITH_RETURN_IF_ERROR(stored.CheckSucceeded());
    std::vector<std::string> names;
    for (int i = 0; i < stored.run.systems_size(); ++i) {
      if (stored.run.systems(i).system() == system) return Cursor(stored, i);
      names.push_back(Quote(stored.run.systems(i).system()));
    }
    return absl::NotFoundError(
        fmt::format("run {} has no system {}; it has {:.600}", stored.id,
                    Quote(system), fmt::to_string(fmt::join(names, ", "))));
  }

  // Valid until the next call.
  absl::StatusOr<const v1::ScoredSummary*> Next() {
    if (next_ == page_.size()) {
      first_ += std::exchange(next_, 0);
      PITH_ASSIGN_OR_RETURN(page_, stored_.Results(first_));
    }
    return &page_[next_++].systems(system_);
  }

 private:
  Cursor(const StoredRun& stored, int system)
      : stored_(stored), system_(system) {}

  const StoredRun& stored_;
  int system_;
  std::vector<v1::CaseResult> page_;
  int64_t first_ = 0;
  size_t next_ = 0;
};

// A metric that both runs have, and its place in each.
struct SharedMetric {
  int in_baseline;
  int in_challenger;
  rouge::PairedTest recall, precision, f;
};

std::string RulesOf(const v1::Run& run) {
  v1::RougeOptions options = run.options();
  options.clear_metrics();
  return options.SerializeAsString();
}

absl::StatusOr<std::vector<SharedMetric>> SharedMetrics(
    const v1::Run& baseline, const v1::Run& challenger) {
  const auto differ = [&](std::string_view how) {
    return absl::FailedPreconditionError(
        fmt::format("runs {} and {} {}; evaluate both systems in one run",
                    baseline.id(), challenger.id(), how));
  };
  if (baseline.corpus_checksum() != challenger.corpus_checksum()) {
    return differ("are on different corpora, so their cases do not pair up");
  }
  if (RulesOf(baseline) != RulesOf(challenger)) {
    return differ("were scored with different options");
  }
  if (baseline.cases() < 2) {
    return absl::FailedPreconditionError(
        "a paired test needs two cases or more; evaluate on a larger corpus");
  }
  std::vector<SharedMetric> shared;
  for (int b = 0; b < baseline.options().metrics_size(); ++b) {
    for (int c = 0; c < challenger.options().metrics_size(); ++c) {
      if (baseline.options().metrics(b) == challenger.options().metrics(c)) {
        shared.push_back({b, c});
      }
    }
  }
  if (shared.empty()) return differ("have no metric in common");
  return shared;
}

void Write(const rouge::PairedTest& test, v1::Difference& out) {
  const rouge::Difference result = test.Result();
  out.set_baseline(result.baseline);
  out.set_challenger(result.challenger);
  out.set_difference(result.gain.mean);
  out.set_low(result.gain.low);
  out.set_high(result.gain.high);
  out.set_t(result.t);
  out.set_p(result.p);
  out.set_p_greater(result.p_greater);
}

}  // namespace

absl::StatusOr<v1::Run> RunOf(const storage::JobRecord& job) {
  v1::Run run;
  if (!run.ParseFromString(job.outcome)) return Damaged(job.id);
  const v1::Job facts = ToProto(job);
  run.set_id(facts.id());
  run.set_state(facts.state());
  run.set_error(facts.error());
  run.set_progress(facts.progress());
  *run.mutable_create_time() = facts.create_time();
  return run;
}

absl::StatusOr<StoredRun> StoredRun::Find(LazyStore& store,
                                          std::string_view id) {
  PITH_ASSIGN_OR_RETURN(const int64_t number, ParseJobId(id));
  PITH_ASSIGN_OR_RETURN(storage::Store* const open, store.OpenIfPresent());
  if (open == nullptr) {
    return absl::NotFoundError(fmt::format(
        "there is no run {}; `pith evaluate` makes the first", number));
  }
  PITH_ASSIGN_OR_RETURN(
      const storage::JobRecord job,
      storage::GetJob(*open, number, storage::JobKind::kEvaluate));
  PITH_ASSIGN_OR_RETURN(v1::Run run, RunOf(job));
  return StoredRun{open, number, std::move(run)};
}

absl::Status StoredRun::CheckSucceeded() const {
  return run.state() == v1::JOB_STATE_SUCCEEDED ? absl::OkStatus()
                                                : storage::NoResults(id);
}

absl::StatusOr<std::vector<v1::CaseResult>> StoredRun::Results(
    int64_t first, int limit) const {
  PITH_ASSIGN_OR_RETURN(const std::vector<std::string> rows,
                        storage::ReadResults(*store, id, first, limit));
  if (rows.empty() && first < run.cases()) return Damaged(id);
  std::vector<v1::CaseResult> results(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!results[i].ParseFromString(rows[i]) || !FitsRun(results[i], run)) {
      return Damaged(id);
    }
  }
  return results;
}

absl::Status Compare(const StoredRun& baseline_run,
                     const StoredRun& challenger_run,
                     v1::CompareSystemsResponse& comparison) {
  PITH_ASSIGN_OR_RETURN(
      Cursor baseline,
      Cursor::Open(baseline_run, comparison.baseline().system()));
  PITH_ASSIGN_OR_RETURN(
      Cursor challenger,
      Cursor::Open(challenger_run, comparison.challenger().system()));
  PITH_ASSIGN_OR_RETURN(std::vector<SharedMetric> metrics,
                        SharedMetrics(baseline_run.run, challenger_run.run));
  comparison.set_cases(baseline_run.run.cases());
  for (int i = 0; i < comparison.cases(); ++i) {
    PITH_ASSIGN_OR_RETURN(const v1::ScoredSummary* before, baseline.Next());
    PITH_ASSIGN_OR_RETURN(const v1::ScoredSummary* after, challenger.Next());
    for (SharedMetric& metric : metrics) {
      const v1::Score& b = before->scores(metric.in_baseline);
      const v1::Score& c = after->scores(metric.in_challenger);
      metric.recall.Add(b.recall(), c.recall());
      metric.precision.Add(b.precision(), c.precision());
      metric.f.Add(b.f(), c.f());
    }
  }
  for (const SharedMetric& metric : metrics) {
    v1::MetricDifference& out =
        (*comparison.mutable_metrics())[baseline_run.run.options().metrics(
            metric.in_baseline)];
    Write(metric.recall, *out.mutable_recall());
    Write(metric.precision, *out.mutable_precision());
    Write(metric.f, *out.mutable_f());
  }
  return absl::OkStatus();
}

}  // namespace pith
