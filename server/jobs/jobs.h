// Runs trainings and evaluations as stored jobs, a few at a time, on threads of
// low priority.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "server/lazy_store.h"
#include "storage/jobs.h"

namespace pith::v1 {
class Job;
class JobOptions;
}  // namespace pith::v1

namespace pith {

// What the work of a job sees of it. Thread-safe.
class Job {
 public:
  Job(storage::Store& store, int64_t id, int threads)
      : store_(store), id_(id), threads_(threads) {}

  storage::Store& store() const { return store_; }
  int64_t id() const { return id_; }

  // The share done, from 0 to 1. Cheap.
  double progress() const { return progress_; }
  void set_progress(double share) { progress_ = share; }

  // Once true, the work should return soon, with any failure. Cheap.
  bool stopped() const { return stopped_; }
  void Stop() { stopped_ = true; }

  // Calls `step` for 0 to count - 1 on all cores, at the job's priority.
  // Returns the failure with the lowest index, or Cancelled once stopped.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(size_t)> step) const;

 private:
  storage::Store& store_;
  const int64_t id_;
  const int threads_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> stopped_ = false;
};

// Does a job from its start, given NewJob::request. Its last act on success is
// storage::FinishJob.
using Work = std::function<absl::Status(storage::JobKind kind, Job& job,
                                        const std::string& request)>;

struct JobSettings {
  int running = 2;  // More wait.
  int queued = 64;  // More are refused.
  int threads = 0;  // For each job; 0 is one a core.
  // A daemon lets jobs detach, and runs them below the priority of its calls.
  bool daemon = false;
};

// Thread-safe.
class Jobs {
 public:
  Jobs(LazyStore& store, const JobSettings& settings, Work work);
  ~Jobs();  // Stops.

  // Stores a job and starts it. If detached, returns it at once. Otherwise
  // returns it once it has succeeded, or else its failure; and cancels it if
  // `caller_gone` turns true.
  absl::StatusOr<storage::JobRecord> Run(const storage::NewJob& job,
                                         const v1::JobOptions& options,
                                         absl::FunctionRef<bool()> caller_gone);

  // For a daemon at its start: runs the store's interrupted jobs again, and
  // returns how many. Creates no store.
  absl::StatusOr<int> Resume();

  // Stops every job and leaves it for the next Resume. Waiting and later calls
  // of Run fail with Unavailable. Call this before draining the server, which
  // would cancel the calls, and so their jobs.
  void Stop();
  bool stopped() const;

  std::optional<int64_t> FindByWatchToken(std::string_view token) const;

  // Of this process.
  struct Load {
    int running;
    int queued;
  };
  Load load() const;

 private:
  class Runner;
  std::unique_ptr<Runner> runner_;
};

v1::Job ToProto(const storage::JobRecord& job);

// Reads the id of a job or run as the API has it.
absl::StatusOr<int64_t> ParseJobId(std::string_view id);

}  // namespace pith
