#include "server/grpc/arrivals.h"

#include <atomic>
#include <future>
#include <thread>

#include <gtest/gtest.h>

namespace pith {
namespace {

constexpr Limits kLimits = {.message_bytes = 100, .memory_bytes = 800};

class ArrivalsTest : public ::testing::Test {
 protected:
  // A message that goes on arriving until it is ended or interrupted.
  class Sender {
   public:
    explicit Sender(Arrivals& arrivals)
        : received_(std::async(std::launch::async, [&, this] {
            const auto receive = [this] {
              Reach(kArriving);
              stage_.wait(kArriving);
            };
            return arrivals.Receive(receive, [this] { Reach(kOver); });
          })) {
      stage_.wait(kNew);
    }

    bool interrupted() const { return stage_ == kOver; }

    bool End() {
      Reach(kOver);
      return received_.get();
    }

   private:
    enum Stage { kNew, kArriving, kOver };

    void Reach(Stage stage) {
      Stage now = stage_;
      while (now < stage && !stage_.compare_exchange_weak(now, stage)) {
      }
      stage_.notify_all();
    }

    std::atomic<Stage> stage_ = kNew;
    std::future<bool> received_;
  };

  // Returns once the watcher has seen the heap at this size, and has acted.
  void SetHeap(size_t bytes) {
    heap_ = bytes;
    for (const int start = looks_; looks_ < start + 2;) {
      std::this_thread::yield();
    }
  }

  std::atomic<size_t> heap_ = 0;
  std::atomic<int> looks_ = 0;
  Arrivals arrivals_{kLimits, [this] {
                       ++looks_;
                       return heap_.load();
                     }};
};

TEST_F(ArrivalsTest, CrowdIsRefusedButForItsOldest) {
  Sender first(arrivals_), second(arrivals_), third(arrivals_);
  SetHeap(0);
  SetHeap(kLimits.arriving_bytes());
  EXPECT_FALSE(third.interrupted());

  SetHeap(kLimits.arriving_bytes() + 1);
  EXPECT_TRUE(third.interrupted());
  EXPECT_TRUE(first.End());
  EXPECT_TRUE(second.End());
  EXPECT_FALSE(third.End());
}

TEST_F(ArrivalsTest, HeapThatWasLargeBeforeRefusesNobody) {
  heap_ = 100 * kLimits.memory_bytes;
  Sender first(arrivals_), second(arrivals_), third(arrivals_);
  SetHeap(heap_);
  EXPECT_TRUE(first.End());
  EXPECT_TRUE(second.End());
  EXPECT_TRUE(third.End());
}

}  // namespace
}  // namespace pith
