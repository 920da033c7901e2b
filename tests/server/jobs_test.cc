#include "server/services/jobs/jobs.h"

#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "pith/v1/jobs.pb.h"
#include "server/services/lazy_store.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith {
namespace {

// Jobs whose work waits to be released, or stopped.
class JobQueue : public ::testing::Test {
 protected:
  std::unique_ptr<Jobs> NewJobs() {
    const JobSettings one_at_a_time = {
        .running = 1, .queued = 1, .daemon = true};
    return std::make_unique<Jobs>(
        store_, one_at_a_time,
        [this](storage::JobKind, Job& job, const std::string& request) {
          testing::Await("release", [&] { return released_ || job.stopped(); });
          if (job.stopped()) return absl::CancelledError();
          if (request == "throw") throw std::bad_alloc();
          return job.Write([&] {
            if (locked_for_-- > 0) return absl::UnavailableError("locked");
            return storage::FinishJob(job.store(), job.id(), request);
          });
        });
  }

  static absl::StatusOr<storage::JobRecord> Submit(Jobs& jobs,
                                                   const std::string& request,
                                                   bool detach,
                                                   bool caller_gone = false) {
    v1::JobOptions options;
    options.set_detach(detach);
    return jobs.Run({.kind = storage::JobKind::kTrain, .request = request},
                    options, [&] { return caller_gone; });
  }

  storage::JobState State(int64_t id) {
    return storage::GetJob(**store_.OpenOrCreate(), id).value().state;
  }
  void AwaitState(int64_t id, storage::JobState state) {
    testing::Await("the job's state", [&] { return State(id) == state; });
  }

  testing::Workspace work_;
  LazyStore store_{work_.Path("pith.db")};
  std::atomic<bool> released_ = false;
  std::atomic<int> locked_for_ = 0;  // Tries to finish.
};

TEST_F(JobQueue, IsBoundedAndAStopLeavesItsJobsForTheNextStart) {
  auto jobs = NewJobs();
  ASSERT_TRUE(Submit(*jobs, "first", true).ok());
  ASSERT_TRUE(Submit(*jobs, "second", true).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(Submit(*jobs, "", true).status()));
  AwaitState(1, storage::JobState::kRunning);
  EXPECT_EQ(State(2), storage::JobState::kQueued);
  EXPECT_EQ(NewJobs()->Resume().value(), 0);

  jobs->Stop();
  EXPECT_EQ(State(1), storage::JobState::kInterrupted);
  EXPECT_TRUE(absl::IsUnavailable(Submit(*jobs, "", true).status()));
  released_ = true;
  jobs = NewJobs();
  EXPECT_EQ(jobs->Resume().value(), 2);
  AwaitState(2, storage::JobState::kSucceeded);
  EXPECT_EQ(storage::GetJob(**store_.OpenOrCreate(), 1).value().outcome,
            "first");
}

TEST_F(JobQueue, JobOfALostCallerIsCancelledAndFreesItsPlace) {
  const auto jobs = NewJobs();
  EXPECT_TRUE(absl::IsCancelled(
      Submit(*jobs, "", false, /*caller_gone=*/true).status()));
  EXPECT_EQ(State(1), storage::JobState::kCancelled);
  ASSERT_TRUE(Submit(*jobs, "", true).ok());
  AwaitState(2, storage::JobState::kRunning);
}

TEST_F(JobQueue, JobWaitsForALockedStore) {
  released_ = true;
  locked_for_ = 3;
  EXPECT_EQ(Submit(*NewJobs(), "done", false).value().outcome, "done");
}

TEST_F(JobQueue, ExceptionFailsTheJobAndNotTheProcess) {
  released_ = true;
  EXPECT_TRUE(
      absl::IsResourceExhausted(Submit(*NewJobs(), "throw", false).status()));
  EXPECT_EQ(State(1), storage::JobState::kFailed);
}

TEST_F(JobQueue, LoopReportsItsFirstFailureWhateverTheThreads) {
  Job job(**store_.OpenOrCreate(), 1, /*threads=*/4);
  for (size_t first = 0; first < 50; ++first) {
    const absl::Status status = job.ForEach(100, [&](size_t i) {
      if (i == first) std::this_thread::yield();
      return i < first ? absl::OkStatus()
                       : absl::AbortedError(std::to_string(i));
    });
    EXPECT_EQ(status.message(), std::to_string(first));
  }
}

}  // namespace
}  // namespace pith
