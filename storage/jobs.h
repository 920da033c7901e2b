// Jobs, and what they produce. A run is a job of the kind kEvaluate, with one
// row of results for each case. Requests, outcomes and rows are opaque here.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include "storage/lease.h"
#include "storage/store.h"

namespace pith::storage {

// The numbers of both are stored, and are those of jobs.proto.
enum class JobKind { kTrain = 1, kEvaluate = 2 };
enum class JobState {
  kQueued = 1,
  kRunning = 2,
  kSucceeded = 3,
  kFailed = 4,
  kCancelled = 5,
  kInterrupted = 6,  // Not stored: queued or running, with no live owner.
};

constexpr bool IsActive(JobState state) {
  return state == JobState::kQueued || state == JobState::kRunning;
}

struct NewJob {
  JobKind kind;
  std::string subject;  // The model or corpus, for lists.
  std::string request;  // All that it takes to run the job, or run it again.
  std::string outcome;  // What to show until FinishJob replaces it.
  // Whether it is interrupted when its owner goes, rather than cancelled.
  bool resumable = true;
};

struct JobRecord {
  int64_t id = 0;
  JobKind kind{};
  std::string subject;
  JobState state{};
  double progress = 0;
  absl::Status error;  // Of a job that failed.
  std::string outcome;
  absl::Time create_time;
  std::optional<absl::Time> end_time;
  bool resumable = true;
};

// The right to run a job. Dropping it unfinished leaves the job interrupted.
struct OwnedJob {
  int64_t id = 0;
  JobKind kind{};
  int attempts = 0;  // How often it was started before.
  Lease lease;
};

absl::StatusOr<OwnedJob> CreateJob(Store& store, const NewJob& job);

// Takes over every interrupted job, oldest first, and queues it.
absl::StatusOr<std::vector<OwnedJob>> ClaimInterruptedJobs(Store& store);

// Fails the interrupted trainings of a model that has just got a new version.
// Run again, they would put an older request's result above it.
absl::Status FailOvertakenTrainings(Store& store, std::string_view model);

// For the owner. Each fails with Cancelled once the job has been cancelled.
// StartJob drops the rows of an earlier attempt, and returns the request.
absl::StatusOr<std::string> StartJob(Store& store, int64_t id);
absl::Status RecordProgress(Store& store, int64_t id, double progress);
absl::Status AppendResults(Store& store, int64_t id,
                           std::span<const std::string> rows);
absl::Status FinishJob(Store& store, int64_t id, std::string_view outcome);
absl::Status FailJob(Store& store, int64_t id, const absl::Status& error);

absl::Status NoSuchJob(std::string_view id);
absl::Status NoResults(int64_t id);  // Since the job has not succeeded.

// For anybody. With a `kind`, jobs of other kinds are not found.
absl::StatusOr<JobRecord> GetJob(Store& store, int64_t id,
                                 std::optional<JobKind> kind = {});

// The newest first, from the first older than `before`; 0 is from the start.
absl::StatusOr<std::vector<JobRecord>> ListJobs(Store& store,
                                                std::optional<JobKind> kind,
                                                int64_t before, int limit);

// A job's rows from position `first` (from 0): at most `limit`, fewer where
// they pass about 2 MB, and none only past the end. Fails with
// FailedPrecondition unless the job has succeeded or is running, when there may
// be more to come.
absl::StatusOr<std::vector<std::string>> ReadResults(Store& store, int64_t id,
                                                     int64_t first, int limit);

// Fails with FailedPrecondition if the job has succeeded or failed.
absl::Status CancelJob(Store& store, int64_t id);

// Fails with FailedPrecondition if the job is queued or running.
absl::Status DeleteJob(Store& store, int64_t id);

// Removes the rows of jobs that failed, or were cancelled or deleted.
absl::Status SweepJobs(Store& store);

}  // namespace pith::storage
