#include "server/services/calls/admission.h"

#include <future>
#include <list>
#include <thread>

#include <gtest/gtest.h>

#include "server/services/calls/overload.h"

namespace pith {
namespace {

using Ticket = Admission::Ticket;

constexpr size_t kSmall = 4000;
constexpr size_t kLarge = 10 << 20;

constexpr size_t kMiB = 1 << 20;
constexpr Policy kComputes{.computes = true};

bool Always() { return true; }
bool Never() { return false; }

// A call that enters, and then waits for its turn on a thread of its own. By
// default two large ones may wait, but not work together.
struct Caller {
  Caller(Admission& admission, size_t bytes)
      : Caller(admission, bytes, 64 * bytes) {}

  Caller(Admission& admission, size_t bytes, size_t need)
      : ticket(admission, kComputes) {
    EXPECT_TRUE(ticket.Enter().ok());
    turn = std::async(std::launch::async, [this, bytes, need] {
      const auto stopped = [this] {
        waits = true;
        return gone.load();
      };
      const absl::Status begun = ticket.Begin(bytes, stopped);
      return begun.ok() ? ticket.Reserve(need, stopped) : begun;
    });
    while (!waits && !Done()) std::this_thread::yield();
  }

  bool Done() const {
    return turn.wait_for(std::chrono::milliseconds(1)) ==
           std::future_status::ready;
  }

  Ticket ticket;
  std::atomic<bool> waits = false;
  std::atomic<bool> gone = false;
  std::future<absl::Status> turn;
};

TEST(Admission, LaterCallDoesNotPassAnEarlierOne) {
  Admission admission({.workers = 1});
  Caller first(admission, kSmall);
  Caller second(admission, kSmall);
  Caller third(admission, kSmall);
  EXPECT_EQ(admission.load().queued_calls, 2);

  first.ticket.End(0);
  EXPECT_TRUE(second.turn.get().ok());
  EXPECT_FALSE(third.Done());
  second.ticket.End(0);
  EXPECT_TRUE(third.turn.get().ok());
}

TEST(Admission, LargeCallsTakeTurnsWithoutBlockingSmallOnes) {
  Admission admission({.workers = 4});
  Caller first(admission, kLarge);
  Caller second(admission, kLarge);
  Caller small(admission, kSmall);
  EXPECT_TRUE(small.turn.get().ok());
  EXPECT_FALSE(second.Done());

  first.ticket.End(0);
  EXPECT_TRUE(second.turn.get().ok());
}

TEST(Admission, CallThatGivesUpDoesNotBlockThoseBehindIt) {
  Admission admission({.workers = 4});
  Caller first(admission, kLarge);
  Caller second(admission, kLarge);
  Caller fitting(admission, 1 << 20);
  EXPECT_FALSE(fitting.Done());

  second.gone = true;
  EXPECT_TRUE(absl::IsCancelled(second.turn.get()));
  EXPECT_TRUE(fitting.turn.get().ok());
}

TEST(Admission, UnreadResponsesCannotFillMemory) {
  Admission admission({.workers = 4});
  Ticket next(admission, kComputes);
  ASSERT_TRUE(next.Enter().ok());
  {
    Caller slow_reader(admission, kSmall);
    slow_reader.ticket.End(Limits{}.waiting_bytes());
    EXPECT_TRUE(IsOverloaded(next.Begin(kLarge, Never)));
  }
  EXPECT_TRUE(next.Begin(kLarge, Never).ok());
}

TEST(Admission, FullQueueDoesNotShutOutManagement) {
  Admission admission({.workers = 1, .queue = 0, .managing_calls = 1});
  const Caller working(admission, kSmall);
  EXPECT_TRUE(IsOverloaded(Ticket(admission, kComputes).Enter()));

  Ticket managing(admission, {});
  EXPECT_TRUE(managing.Enter().ok());
  EXPECT_TRUE(IsOverloaded(Ticket(admission, {}).Enter()));
}

TEST(Admission, CallsThatWaitForJobsDoNotShutOutManagement) {
  const Limits limits{.managing_calls = 1, .jobs = 1, .queued_jobs = 1};
  Admission admission(limits);
  std::list<Ticket> waiting;
  for (int i = 0; i < limits.waiting_calls(); ++i) {
    EXPECT_TRUE(
        waiting.emplace_back(admission, Policy{.waits = true}).Enter().ok());
  }
  EXPECT_TRUE(IsOverloaded(Ticket(admission, {.waits = true}).Enter()));
  EXPECT_TRUE(Ticket(admission, {}).Enter().ok());
}

TEST(Admission, SlowSenderKeepsNoPlaceInTheQueue) {
  Admission admission({.workers = 1, .queue = 0});
  Ticket slow(admission, kComputes);
  ASSERT_TRUE(slow.Enter().ok());
  slow.StepAside();
  const Caller working(admission, kSmall);
  EXPECT_TRUE(IsOverloaded(slow.Begin(kSmall, Never)));
}

TEST(Admission, ArrivingMessageYieldsOnlyToEarlierOnesOfItsKind) {
  Admission admission({});
  Ticket early(admission, kComputes);
  Ticket late(admission, kComputes);
  Ticket import(admission, {});
  ASSERT_TRUE(early.Arriving(kMiB).ok());
  ASSERT_TRUE(late.Arriving(200 * kMiB).ok());
  EXPECT_TRUE(early.Arriving(200 * kMiB).ok());
  EXPECT_TRUE(IsOverloaded(late.Arriving(200 * kMiB)));
  EXPECT_TRUE(import.Begin(80 * kMiB, Never).ok());
}

TEST(Admission, JobsShareTheirPartOfTheMemory) {
  Admission admission({});
  const size_t half = Limits{}.job_bytes() / 2;
  auto first = admission.ReserveForJob(half, Always);
  auto second = admission.ReserveForJob(half, Always);
  ASSERT_TRUE(first.ok() && second.ok());
  EXPECT_TRUE(absl::IsCancelled(admission.ReserveForJob(1, Always).status()));

  first->reset();
  second->reset();
  EXPECT_EQ(admission.load().reserved_bytes, 0);
  const auto huge = admission.ReserveForJob(100 * half, Always);
  EXPECT_TRUE(huge.ok());
  EXPECT_TRUE(Caller(admission, kLarge, 100 * kMiB).turn.get().ok());
}

TEST(Admission, JobsAndLargeCallsDoNotAddUp) {
  Admission admission({.workers = 4});
  Caller call(admission, kLarge);
  EXPECT_FALSE(admission.ReserveForJob(500 * kMiB, Always).ok());
  call.ticket.End(0);

  const auto job = admission.ReserveForJob(450 * kMiB, Never);
  EXPECT_TRUE(IsOverloaded(Caller(admission, kLarge, 600 * kMiB).turn.get()));
  EXPECT_TRUE(Caller(admission, 60 * kMiB, 550 * kMiB).turn.get().ok());
}

TEST(Admission, CallsThatNeedLittleWorkTogether) {
  Admission admission({.workers = 4});
  Caller first(admission, kLarge, 90 * kMiB);
  Caller second(admission, kLarge, 90 * kMiB);
  EXPECT_TRUE(first.turn.get().ok());
  EXPECT_TRUE(second.turn.get().ok());
  EXPECT_EQ(admission.load().reserved_bytes, 180 * kMiB);
}

TEST(Admission, SmallRequestThatNeedsMuchWaitsWithoutItsWorker) {
  Admission admission({.workers = 2});
  Caller first(admission, kLarge);
  Caller greedy(admission, kSmall, 500 * kMiB);
  EXPECT_FALSE(greedy.Done());
  EXPECT_TRUE(Caller(admission, kSmall).turn.get().ok());

  first.ticket.End(0);
  EXPECT_TRUE(greedy.turn.get().ok());
}

TEST(Admission, CallPastTheWorkingPartTakesFromTheNewestWaitingMessages) {
  Admission admission({.workers = 1});
  Caller first(admission, kSmall);
  Caller huge(admission, 50 * kMiB, 900 * kMiB);
  Caller older(admission, 70 * kMiB, 500 * kMiB);
  Caller newer(admission, 70 * kMiB, 500 * kMiB);

  first.ticket.End(0);
  EXPECT_TRUE(huge.turn.get().ok());
  EXPECT_TRUE(IsOverloaded(newer.turn.get()));
  EXPECT_TRUE(IsOverloaded(Ticket(admission, kComputes).Arriving(70 * kMiB)));
  huge.ticket.End(0);
  EXPECT_TRUE(older.turn.get().ok());
}

}  // namespace
}  // namespace pith
