// Stored runs. A run is a job whose outcome is a v1::Run, and whose rows are
// each a v1::CaseResult.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "pith/v1/evaluation.pb.h"
#include "server/services/lazy_store.h"
#include "storage/jobs.h"

namespace pith {

absl::StatusOr<v1::Run> RunOf(const storage::JobRecord& job);

struct StoredRun {
  // Creates no store.
  static absl::StatusOr<StoredRun> Find(LazyStore& store, std::string_view id);

  // Fails with FailedPrecondition unless the run has succeeded.
  absl::Status CheckSucceeded() const;

  // From position `first`: at most `limit`, about 2 MB at most, and at least
  // one if `first` is below the run's `cases`.
  absl::StatusOr<std::vector<v1::CaseResult>> Results(int64_t first,
                                                      int limit = 1000) const;

  storage::Store* store;
  int64_t id;
  v1::Run run;
};

// Fills in `comparison`, which names the two systems. Takes memory for a page
// of each run, whatever their size.
absl::Status Compare(const StoredRun& baseline_run,
                     const StoredRun& challenger_run,
                     v1::CompareSystemsResponse& comparison);

}  // namespace pith
