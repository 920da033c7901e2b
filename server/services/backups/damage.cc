#include "server/services/backups/damage.h"

#include <vector>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "server/services/corpora/cases.h"
#include "server/services/evaluation/runs.h"
#include "server/services/models/catalog.h"
#include "server/services/names.h"

namespace pith {
namespace {

constexpr int kAll = -1;  // As the limit of a list.

using Stopped = absl::FunctionRef<bool()>;

absl::Status GoOn(Stopped stopped) {
  return stopped() ? absl::CancelledError("the call has ended")
                   : absl::OkStatus();
}

absl::Status CheckModel(storage::Store& store,
                        const storage::ModelRecord& record) {
  std::string file;
  PITH_RETURN_IF_ERROR(
      storage::GetModel(store, {record.name, record.version}, &file).status());
  return LoadStoredModel(record, file).status();
}

// A run has no checksum, but must be whole and well formed.
absl::Status CheckRun(storage::Store& store, const storage::JobRecord& job,
                      Stopped stopped) {
  PITH_ASSIGN_OR_RETURN(v1::Run run, RunOf(job));
  const StoredRun stored{&store, job.id, std::move(run)};
  if (!stored.CheckSucceeded().ok()) return absl::OkStatus();
  for (int64_t read = 0; read < stored.run.cases();) {
    PITH_RETURN_IF_ERROR(GoOn(stopped));
    PITH_ASSIGN_OR_RETURN(const auto results, stored.Results(read));
    read += std::ssize(results);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> FindDamage(storage::Store& store, Stopped stopped) {
  PITH_ASSIGN_OR_RETURN(const auto corpora,
                        storage::ListCorpora(store, "", kAll));
  for (const storage::Corpus& corpus : corpora) {
    const absl::Status status = VerifyCorpus(store, corpus, stopped);
    if (absl::IsDataLoss(status)) return "the corpus " + Quote(corpus.name);
    PITH_RETURN_IF_ERROR(status);
  }
  PITH_ASSIGN_OR_RETURN(const auto models,
                        storage::ListModels(store, {}, kAll));
  for (const storage::ModelRecord& model : models) {
    PITH_RETURN_IF_ERROR(GoOn(stopped));
    const absl::Status status = CheckModel(store, model);
    if (absl::IsDataLoss(status)) {
      return "the model " + VersionName(model.name, model.version);
    }
    PITH_RETURN_IF_ERROR(status);
  }
  PITH_ASSIGN_OR_RETURN(
      const auto runs,
      storage::ListJobs(store, storage::JobKind::kEvaluate, 0, kAll));
  for (const storage::JobRecord& run : runs) {
    const absl::Status status = CheckRun(store, run, stopped);
    if (absl::IsDataLoss(status)) return fmt::format("run {}", run.id);
    PITH_RETURN_IF_ERROR(status);
  }
  return "";
}

}  // namespace pith
