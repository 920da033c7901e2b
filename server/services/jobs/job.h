// A job, as its work sees it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "storage/store.h"

namespace pith {

// Thread-safe, but for ForEach.
class Job {
 public:
  Job(storage::Store& store, int64_t id, int threads)
      : store_(store), id_(id), threads_(threads) {}
  ~Job();

  storage::Store& store() const { return store_; }
  int64_t id() const { return id_; }

  // The share done, from 0 to 1. Cheap.
  double progress() const { return progress_; }
  void set_progress(double share) { progress_ = share; }

  // Once true, the work should return soon, with any failure. Cheap.
  bool stopped() const { return stopped_; }
  void Stop() { stopped_ = true; }

  // Calls `write`, and again for as long as the store is locked, so that the
  // work done is not lost. Fails with Cancelled once stopped.
  absl::Status Write(absl::FunctionRef<absl::Status()> write) const;

  // Calls `step` for 0 to count - 1 on all cores. Returns the failure with the
  // lowest index, or Cancelled once stopped. Only for the thread that the work
  // was called on, whose priority the helpers inherit, as TBB's would not. They
  // last as long as the job, and so do their caches.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(size_t)> step);

 private:
  void Help();

  storage::Store& store_;
  const int64_t id_;
  const int threads_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> stopped_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> drain_;  // Takes the loop's steps until none is left.
  uint64_t loops_ = 0;
  size_t helping_ = 0;  // Helpers that have yet to finish with this loop.
  bool dismissed_ = false;
  std::vector<std::jthread> helpers_;
};

// Turns an exception, such as for a lack of memory, into a failure.
absl::Status Catching(absl::FunctionRef<absl::Status()> work);

}  // namespace pith
