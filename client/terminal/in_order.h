// Work on all cores whose results are printed in order, in constant memory.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace pith::client {

// Takes each item through three steps. After a step throws, no more items are
// read, those under way still go through the steps that are left, and Run
// throws the first exception.
template <class Item>
class InOrder {
 public:
  struct Steps {
    std::function<bool(Item&)> read;  // One at a time. False if none is left.
    std::function<void(Item&)> work;  // On several threads at once.
    std::function<void(const Item&)>
        print;  // One at a time, as they were read.
  };

  // A thread waits once it is `most_ahead` items past the last one printed.
  static void Run(int threads, int most_ahead, Steps steps) {
    InOrder run(most_ahead, std::move(steps));
    std::vector<std::jthread> others(threads - 1);
    for (std::jthread& other : others) {
      other = std::jthread(&InOrder::TakeItems, &run);
    }
    run.TakeItems();
    others.clear();
    if (run.failure_) std::rethrow_exception(run.failure_);
  }

 private:
  InOrder(int most_ahead, Steps steps)
      : most_ahead_(most_ahead), steps_(std::move(steps)) {}

  void TakeItems() {
    while (true) {
      Item item;
      std::unique_lock reading(reading_);
      bool came = true;  // What a failed read has got still counts.
      if (HasFailed()) return;
      Attempt([&] { came = steps_.read(item); });
      if (!came) return;
      const int64_t number = read_++;
      reading.unlock();
      Attempt([&] { steps_.work(item); });
      Print(number, std::move(item));
    }
  }

  void Print(int64_t number, Item item) {
    std::unique_lock lock(printing_);
    advanced_.wait(lock, [&] { return number <= printed_ + most_ahead_; });
    finished_.emplace(number, std::move(item));
    for (; const auto due = finished_.extract(printed_); ++printed_) {
      Attempt([&] { steps_.print(due.mapped()); });
    }
    advanced_.notify_all();
  }

  void Attempt(const auto& step) {
    try {
      step();
    } catch (const std::exception&) {
      const std::lock_guard lock(failing_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  bool HasFailed() {
    const std::lock_guard lock(failing_);
    return failure_ != nullptr;
  }

  const int most_ahead_;
  const Steps steps_;

  std::mutex reading_;
  int64_t read_ = 0;

  std::mutex printing_;
  std::condition_variable advanced_;
  std::map<int64_t, Item> finished_;  // By number.
  int64_t printed_ = 0;

  std::mutex failing_;
  std::exception_ptr failure_;
};

}  // namespace pith::client
