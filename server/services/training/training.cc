// The work of TrainHMM: label the cases, fit twice, report, and store.

#include <algorithm>
#include <array>
#include <set>

#include "engine/model/codec.h"
#include "engine/status.h"
#include "engine/train/train.h"
#include "server/services/corpora/shuffle.h"
#include "server/services/host.h"
#include "server/services/names.h"
#include "server/services/training/labelling.h"
#include "server/services/training/plan.h"
#include "server/services/training/report.h"

namespace pith {
namespace {

// About what each phase takes of the time. The report has the rest.
double LabellingShare(const TrainingPlan& plan) {
  return plan.kind == v1::MODEL_KIND_CLASSIC ? 0.5 : 0.1;
}
constexpr double kFittedShare = 0.97;

using Cases = std::vector<const LabelledCase*>;

// The texts to hold back: a share of each corpus's.
std::set<uint64_t> HoldBack(const TrainingPlan& plan, const Cases& cases) {
  if (plan.hold_back == 0) return {};
  std::vector<std::vector<uint64_t>> keys(plan.corpora.size());
  for (const LabelledCase* labelled : cases) {
    keys[labelled->example.corpus].push_back(
        ShuffleKey(labelled->fingerprint, plan.seed));
  }
  std::vector<uint64_t> thresholds;
  thresholds.reserve(keys.size());
  for (const auto& own : keys) {
    thresholds.push_back(Quantile(own, plan.hold_back).value_or(0));
  }
  std::set<uint64_t> held_back;
  for (const LabelledCase* labelled : cases) {
    if (ShuffleKey(labelled->fingerprint, plan.seed) <
        thresholds[labelled->example.corpus]) {
      held_back.insert(labelled->fingerprint);
    }
  }
  return held_back;
}

// A report has one metric: that of questions or of summaries, whichever are
// more.
void KeepOneKind(Cases& cases) {
  const auto is_question = [](const LabelledCase* labelled) {
    return labelled->example.is_question();
  };
  const bool questions =
      2 * std::ranges::count_if(cases, is_question) > std::ssize(cases);
  std::erase_if(cases,
                [&](auto* each) { return is_question(each) != questions; });
}

// Empty where training starts from random weights.
absl::StatusOr<Model> FindStart(Host& host, const TrainingPlan& plan) {
  if (plan.kind == v1::MODEL_KIND_CLASSIC || plan.start_from == "none")
    return Model{};
  return host.models().Find(plan.start_from);
}

absl::StatusOr<Parameters> Fit(const TrainingPlan& plan, const Model& start,
                               const Cases& cases, Progress progress) {
  std::vector<Example> examples;
  examples.reserve(cases.size());
  for (const LabelledCase* labelled : cases) {
    examples.push_back(labelled->example);
  }
  return Train(
      examples,
      {.kind = plan.kind == v1::MODEL_KIND_CLASSIC ? ModelKind::kClassic
                                                   : ModelKind::kNeural,
       .start = start.loaded ? &start.loaded->parameters : nullptr,
       .seed = plan.seed,
       .progress = std::move(progress)});
}

// Sets the parameters, fitted on all the cases, and the report of a fit on
// those that are not held back. The two run side by side.
absl::Status FitAndReport(Host& host, Job& job, const TrainingPlan& plan,
                          const Model& start, const Cases& all,
                          v1::ModelFile& contents) {
  const std::set<uint64_t> texts = HoldBack(plan, all);
  Cases held_back;
  Cases rest;
  for (const LabelledCase* labelled : all) {
    (texts.contains(labelled->fingerprint) ? held_back : rest)
        .push_back(labelled);
  }
  KeepOneKind(held_back);
  const size_t fits = held_back.size() >= 2 ? 2 : 1;
  std::array<absl::StatusOr<Parameters>, 2> models;
  std::array<std::atomic<double>, 2> done = {};
  PITH_RETURN_IF_ERROR(job.ForEach(fits, [&](size_t i) {
    models[i] = Fit(plan, start, i == 0 ? all : rest, [&](double share) {
      done[i] = share;
      job.set_progress(std::lerp(LabellingShare(plan), kFittedShare,
                                 (done[0] + done[1]) / fits));
      return !job.stopped();
    });
    return i == 0 ? models[i].status() : absl::OkStatus();
  }));
  contents.set_parameters(ToProto(*models[0]).SerializeAsString());

  if (const absl::StatusOr<Parameters>& trial = models[1]; trial.ok()) {
    PITH_ASSIGN_OR_RETURN(const Parameters as_stored,
                          FromProto(ToProto(*trial)));
    PITH_ASSIGN_OR_RETURN(*contents.mutable_report(),
                          ReportOn(host, job, as_stored, held_back));
  } else if (plan.hold_back > 0) {
    contents.mutable_report()->set_advice(
        "There are too few cases to test the model on, so it may well be worse "
        "than the default. Keep the default, or train on more cases.");
  }
  return absl::OkStatus();
}

void RecordOrigin(const TrainingPlan& plan, const Model& start,
                  const Cases& cases, v1::ModelFile& contents) {
  v1::Provenance& provenance = *contents.mutable_provenance();
  provenance.set_kind(plan.kind);
  provenance.set_labels(plan.labels);
  provenance.set_seed(plan.seed);
  provenance.set_start_from(start.name);
  for (const storage::Corpus& corpus : plan.corpora) {
    v1::TrainingCorpus& entry = *provenance.add_corpora();
    entry.set_name(corpus.name);
    entry.set_checksum(corpus.checksum);
    entry.set_cases(corpus.cases);
    entry.set_words(corpus.words);
  }
  // What the start was trained on, the new model has seen too.
  std::set<uint64_t> fingerprints;
  if (start.loaded) {
    fingerprints.insert(start.loaded->fingerprints.begin(),
                        start.loaded->fingerprints.end());
  }
  for (const LabelledCase* labelled : cases) {
    auto& entry = *provenance.mutable_corpora(labelled->example.corpus);
    entry.set_cases_used(entry.cases_used() + 1);
    fingerprints.insert(labelled->fingerprint);
  }
  contents.mutable_fingerprints()->Assign(fingerprints.begin(),
                                          fingerprints.end());
}

// In one transaction, so that no crash makes a second version of one training.
absl::Status StoreAndFinish(Job& job, const std::string& name,
                            const std::string& file) {
  PITH_ASSIGN_OR_RETURN(const auto loaded, LoadModelFile(file));
  storage::Store& store = job.store();
  const auto add_and_finish = [&]() -> absl::Status {
    PITH_ASSIGN_OR_RETURN(
        const auto record,
        storage::AddModel(store, name, loaded->checksum, loaded->facts, file));
    return storage::FinishJob(store, job.id(),
                              VersionName(name, record.version));
  };
  return job.Write([&] { return store.Atomically(add_and_finish); });
}

// About the most that the training holds at once.
size_t MemoryFor(const TrainingPlan& plan, const Limits& limits) {
  // Two fits, each with its lexicons and the longest case that it takes.
  constexpr size_t kForAnyTraining = 128 << 20;
  size_t bytes = 0;
  for (const storage::Corpus& corpus : plan.corpora)
    bytes += SampleBytes(corpus);
  return kForAnyTraining + std::min(bytes, limits.training_bytes) * 3 / 2;
}

absl::Status TrainAndStore(Host& host, Job& job, const TrainingPlan& plan) {
  PITH_ASSIGN_OR_RETURN(const Model start, FindStart(host, plan));
  PITH_ASSIGN_OR_RETURN(const auto memory, host.admission().ReserveForJob(
                                               MemoryFor(plan, host.limits()),
                                               [&] { return job.stopped(); }));
  PITH_ASSIGN_OR_RETURN(
      const std::vector<LabelledCase> prepared,
      LabelCases(plan, host.limits(), job, LabellingShare(plan)));
  Cases cases;
  for (const LabelledCase& labelled : prepared) {
    if (labelled.example.sentences > 0) cases.push_back(&labelled);
  }
  v1::ModelFile contents;
  RecordOrigin(plan, start, cases, contents);
  PITH_RETURN_IF_ERROR(FitAndReport(host, job, plan, start, cases, contents));
  return StoreAndFinish(job, plan.name, EncodeModelFile(contents));
}

}  // namespace

absl::Status RunTraining(Host& host, Job& job, const std::string& request) {
  v1::TrainHMMRequest message;
  if (!message.ParseFromString(request)) {
    return absl::DataLossError("the store's copy of the request is corrupt");
  }
  PITH_ASSIGN_OR_RETURN(const TrainingPlan plan,
                        PlanTraining(host.store(), message));
  absl::Status status = TrainAndStore(host, job, plan);
  // What the engine refuses now is in the stored cases, not in the request.
  return absl::IsInvalidArgument(status)
             ? absl::FailedPreconditionError(status.message())
             : status;
}

}  // namespace pith
