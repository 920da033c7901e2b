#include "server/services/jobs/jobs.h"

#include <algorithm>
#include <chrono>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "os/heap.h"
#include "os/process.h"
#include "pith/v1/jobs.pb.h"
#include "server/services/calls/admission.h"
#include "server/services/periodic.h"
#include "server/services/timestamp.h"
#include "storage/corpora.h"
#include "storage/reclaim.h"

namespace pith {
namespace {

using namespace std::chrono_literals;

// How often a job records its progress, and learns of its cancellation.
constexpr auto kPulse = 200ms;

constexpr auto kUpkeepPause = 1s;

// A job that kills the daemon each time must not do so for ever.
constexpr int kMostAttempts = 20;

absl::Status Stopping() {
  return absl::UnavailableError(
      "the daemon is stopping; its next start takes up evaluations and "
      "detached trainings, but no other training");
}

// A store that is locked or full for a moment does not end the job.
absl::Status Pulse(const Job& job) {
  absl::Status status =
      storage::RecordProgress(job.store(), job.id(), job.progress());
  return absl::IsCancelled(status) ? status : absl::OkStatus();
}

// Whatever fails here is tried again the next time.
void FinishDeletions(storage::Store& store) {
  storage::SweepCorpora(store).IgnoreError();
  storage::SweepJobs(store).IgnoreError();
  storage::ShrinkIfIdle(store).IgnoreError();
}

}  // namespace

Jobs::Jobs(LazyStore& store, const JobSettings& settings, Work work)
    : store_(store), settings_(settings), work_(std::move(work)) {}

absl::StatusOr<storage::JobRecord> Jobs::Run(
    const storage::NewJob& job, const v1::JobOptions& options,
    absl::FunctionRef<bool()> caller_gone) {
  PITH_RETURN_IF_ERROR(CheckRoom(options));
  PITH_ASSIGN_OR_RETURN(storage::Store * store, store_.OpenOrCreate());
  PITH_ASSIGN_OR_RETURN(storage::OwnedJob owned,
                        storage::CreateJob(*store, job));
  const int64_t id = owned.id;
  const auto ending = Start(*store, std::move(owned), options.watch_token());
  if (!options.detach()) {
    while (ending.wait_for(50ms) == std::future_status::timeout) {
      if (!caller_gone() || stopped()) continue;
      Abandon(*store, id);
      return absl::CancelledError("the call ended before its job");
    }
    PITH_RETURN_IF_ERROR(ending.get());
  }
  return storage::GetJob(*store, id);
}

// Stops the job here too, lest a locked store let it go on to its end.
void Jobs::Abandon(storage::Store& store, int64_t id) {
  if (const std::lock_guard lock(mutex_); tasks_.contains(id)) {
    tasks_.at(id).job->Stop();
  }
  storage::CancelJob(store, id).IgnoreError();  // It may have just ended.
}

absl::StatusOr<int> Jobs::Resume() {
  absl::StatusOr<int> resumed = StartInterrupted();
  upkeep_ =
      Periodically(kUpkeepPause, [this, last = resumed.status()]() mutable {
        if (absl::IsUnavailable(last)) last = StartInterrupted().status();
        storage::Store* store = store_.OpenIfPresent().value_or(nullptr);
        if (store != nullptr) FinishDeletions(*store);
      });
  return resumed;
}

absl::StatusOr<int> Jobs::StartInterrupted() {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, store_.OpenIfPresent());
  if (store == nullptr) return 0;
  store->BringUpToDate().IgnoreError();  // Or else the first write will.
  PITH_ASSIGN_OR_RETURN(auto claimed, storage::ClaimInterruptedJobs(*store));
  for (storage::OwnedJob& job : claimed) Start(*store, std::move(job), "");
  return static_cast<int>(claimed.size());
}

void Jobs::Stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  for (const auto& [id, task] : tasks_) task.job->Stop();
  changed_.notify_all();
  const auto supervisors = std::exchange(supervisors_, {});
  lock.unlock();
  upkeep_ = {};
  for (const auto& supervisor : supervisors) supervisor.wait();
}

bool Jobs::stopped() const {
  const std::lock_guard lock(mutex_);
  return stopped_;
}

std::optional<int64_t> Jobs::FindByWatchToken(std::string_view token) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [id, task] : tasks_) {
    if (!token.empty() && task.watch_token == token) return id;
  }
  return std::nullopt;
}

Jobs::Load Jobs::load() const {
  const std::lock_guard lock(mutex_);
  Load load{};
  for (const auto& [id, task] : tasks_) {
    ++(task.running ? load.running : load.queued);
  }
  return load;
}

absl::Status Jobs::CheckRoom(const v1::JobOptions& options) const {
  if (stopped()) return Stopping();
  if (options.detach() && !settings_.daemon) {
    return absl::FailedPreconditionError(
        "--detach needs a daemon for the job to go on in; start pithd and name "
        "it with --server");
  }
  const auto [running, queued] = load();
  if (running + queued < settings_.running + settings_.queued) {
    return absl::OkStatus();
  }
  return absl::ResourceExhaustedError(
      fmt::format("{} jobs are running or waiting, which is the limit "
                  "(--max-queued-jobs); try again when one has ended",
                  running + queued));
}

std::shared_future<absl::Status> Jobs::Start(storage::Store& store,
                                             storage::OwnedJob owned,
                                             const std::string& watch_token) {
  const std::lock_guard lock(mutex_);
  if (stopped_) return std::async(std::launch::deferred, Stopping);
  std::erase_if(supervisors_, [](const auto& supervisor) {
    return supervisor.wait_for(0s) == std::future_status::ready;
  });
  const int64_t id = owned.id;
  auto job = std::make_shared<Job>(store, id,
                                   WorkerCount({.workers = settings_.threads}));
  supervisors_.push_back(std::async(
      std::launch::async, [this, job, owned = std::move(owned)]() mutable {
        // The future keeps this function, and so must not keep what it holds.
        const storage::OwnedJob held = std::move(owned);
        return Supervise(held, *std::exchange(job, nullptr));
      }));
  tasks_[id] = {watch_token, std::move(job)};
  return supervisors_.back();
}

// Sees a job from the queue to its recorded end.
absl::Status Jobs::Supervise(const storage::OwnedJob& owned, Job& job) {
  const absl::Cleanup leave = [&] {
    const std::lock_guard lock(mutex_);
    tasks_.erase(owned.id);
    changed_.notify_all();
  };
  absl::Status status =
      owned.attempts < kMostAttempts
          ? AwaitTurn(job)
          : absl::AbortedError(fmt::format(
                "the job was interrupted {} times; start it again if it is "
                "not the cause",
                kMostAttempts));
  if (status.ok()) status = Catching([&] { return Execute(owned.kind, job); });
  return status.ok() ? status : RecordFailure(job, status);
}

// Returns what the job's caller is told.
absl::Status Jobs::RecordFailure(const Job& job, const absl::Status& failure) {
  storage::Store& store = job.store();
  absl::Status recorded;
  do {
    if (stopped()) return Stopping();
    // If even this cannot be written, the job shows as one without an owner.
    recorded = job.stopped() ? storage::CancelJob(store, job.id())
                             : storage::FailJob(store, job.id(), failure);
  } while (absl::IsUnavailable(recorded));
  storage::SweepJobs(store).IgnoreError();
  if (!job.stopped() && !absl::IsCancelled(recorded)) return failure;
  return absl::CancelledError(fmt::format("job {} was cancelled", job.id()));
}

absl::Status Jobs::AwaitTurn(Job& job) {
  const auto has_turn = [&] {
    int ahead = 0;
    for (const auto& [id, task] : tasks_) {
      ahead += id < job.id() || task.running;
    }
    return job.stopped() || ahead < settings_.running;
  };
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kPulse, has_turn)) {
    lock.unlock();
    PITH_RETURN_IF_ERROR(Pulse(job));
    lock.lock();
  }
  tasks_[job.id()].running = true;
  return absl::OkStatus();
}

absl::Status Jobs::Execute(storage::JobKind kind, Job& job) {
  absl::StatusOr<std::string> request;
  PITH_RETURN_IF_ERROR(job.Write([&] {
    request = storage::StartJob(job.store(), job.id());
    return request.status();
  }));
  std::future<absl::Status> work = std::async(std::launch::async, [&] {
    if (settings_.daemon) os::LowerThreadPriority();
    return work_(kind, job, *request);
  });
  while (work.wait_for(kPulse) == std::future_status::timeout) {
    if (!Pulse(job).ok()) job.Stop();
  }
  os::TrimHeap();  // Or a daemon would keep a training's memory for good.
  return work.get();
}

v1::Job ToProto(const storage::JobRecord& job) {
  v1::Job message;
  message.set_id(std::to_string(job.id));
  message.set_kind(static_cast<v1::JobKind>(job.kind));
  message.set_subject(job.subject);
  message.set_state(static_cast<v1::JobState>(job.state));
  message.set_progress(job.progress);
  message.set_error_code(job.error.raw_code());
  message.set_error(std::string(job.error.message()));
  *message.mutable_create_time() = ToProto(job.create_time);
  if (job.end_time) *message.mutable_end_time() = ToProto(*job.end_time);
  if (job.kind == storage::JobKind::kTrain) message.set_model(job.outcome);
  return message;
}

absl::StatusOr<int64_t> ParseJobId(std::string_view id) {
  int64_t number = 0;
  if (absl::SimpleAtoi({id.data(), id.size()}, &number) && number > 0 &&
      number <= INT32_MAX) {
    return number;
  }
  return storage::NoSuchJob(Quote(id));
}

}  // namespace pith
