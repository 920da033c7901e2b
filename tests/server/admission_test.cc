#include "server/services/calls/admission.h"

#include <future>
#include <thread>

#include <gtest/gtest.h>

namespace pith {
namespace {

using Ticket = Admission::Ticket;

constexpr size_t kSmall = 4000;
constexpr size_t kLarge = 10 << 20;  // Two may wait, but not compute together.

bool Never() { return false; }

// A call that enters, and then waits for its turn on a thread of its own.
struct Caller {
  Caller(Admission& admission, size_t bytes) : ticket(admission, true) {
    EXPECT_TRUE(ticket.Enter().ok());
    turn = std::async(std::launch::async, [this, bytes] {
      return ticket.Begin(bytes, [this] {
        waits = true;
        return gone.load();
      });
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
  Ticket next(admission, true);
  ASSERT_TRUE(next.Enter().ok());
  {
    Caller slow_reader(admission, kSmall);
    slow_reader.ticket.End(Limits{}.waiting_bytes());
    EXPECT_TRUE(absl::IsResourceExhausted(next.Begin(kLarge, Never)));
  }
  EXPECT_TRUE(next.Begin(kLarge, Never).ok());
}

TEST(Admission, FullQueueDoesNotShutOutManagement) {
  Admission admission({.workers = 1, .queue = 0, .managing_calls = 1});
  const Caller working(admission, kSmall);
  EXPECT_TRUE(absl::IsResourceExhausted(Ticket(admission, true).Enter()));

  Ticket managing(admission, false);
  EXPECT_TRUE(managing.Enter().ok());
  EXPECT_TRUE(absl::IsResourceExhausted(Ticket(admission, false).Enter()));
}

}  // namespace
}  // namespace pith
