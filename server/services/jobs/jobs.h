// Runs trainings and evaluations as stored jobs, a few at a time, on threads of
// low priority.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "server/services/jobs/job.h"
#include "server/services/lazy_store.h"
#include "storage/jobs.h"

namespace pith::v1 {
class Job;
class JobOptions;
}  // namespace pith::v1

namespace pith {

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
  ~Jobs() { Stop(); }

  // Stores a job and starts it. If detached, returns it at once. Otherwise
  // returns it once it has succeeded, or else its failure; and cancels it if
  // `caller_gone` turns true.
  absl::StatusOr<storage::JobRecord> Run(const storage::NewJob& job,
                                         const v1::JobOptions& options,
                                         absl::FunctionRef<bool()> caller_gone);

  // For a daemon at its start: runs the store's interrupted jobs again, and
  // returns how many. If the store is locked, does so once it is free. From
  // then on, finishes the deletions that a crash or a long reader has held up.
  // Creates no store.
  absl::StatusOr<int> Resume();

  // Stops every job, and leaves the resumable ones for the next Resume. Waiting
  // and later calls of Run fail with Unavailable. Call this before draining the
  // server, which would cancel the calls, and so their jobs.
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
  struct Task {
    std::string watch_token;
    std::shared_ptr<Job> job;
    bool running = false;  // Not while it waits for its turn.
  };

  absl::Status CheckRoom(const v1::JobOptions& options) const;
  std::shared_future<absl::Status> Start(storage::Store& store,
                                         storage::OwnedJob owned,
                                         const std::string& watch_token);
  absl::StatusOr<int> StartInterrupted();
  void Abandon(storage::Store& store, int64_t id);
  absl::Status Supervise(const storage::OwnedJob& owned, Job& job);
  absl::Status RecordFailure(const Job& job, const absl::Status& failure);
  absl::Status AwaitTurn(Job& job);
  absl::Status Execute(storage::JobKind kind, Job& job);

  LazyStore& store_;
  const JobSettings settings_;
  const Work work_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool stopped_ = false;
  std::map<int64_t, Task> tasks_;  // By id, which is the order of their turns.
  std::list<std::shared_future<absl::Status>> supervisors_;
  std::jthread upkeep_;
};

v1::Job ToProto(const storage::JobRecord& job);

// Reads the id of a job or run as the API has it.
absl::StatusOr<int64_t> ParseJobId(std::string_view id);

}  // namespace pith
