// Bounds the calls that are open, those that compute, and their memory.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string_view>

#include <absl/status/status.h>

#include "server/services/limits.h"

namespace pith {

struct Load {
  int workers = 0;
  int busy_workers = 0;
  int queued_calls = 0;  // Also those that still send, or already receive.
  int managing_calls = 0;
};

// Clients know a refusal that is worth another try by its first word.
absl::Status Overloaded(std::string_view cause, std::string_view flag);

int WorkerCount(const Limits& limits);

class Admission {
 public:
  class Ticket;

  explicit Admission(const Limits& limits);

  Load load() const;

  // Returns once no call is open, or at the deadline.
  void WaitUntilIdle(std::chrono::steady_clock::time_point deadline);

 private:
  void Dispatch();

  const Limits limits_;
  const int workers_;

  mutable std::mutex mutex_;
  std::condition_variable idle_;
  int computing_calls_ = 0;
  int managing_calls_ = 0;
  int busy_workers_ = 0;
  size_t held_bytes_ = 0;     // Of messages that wait to be read or sent.
  size_t working_bytes_ = 0;  // Set aside for the calls that have a worker.
  std::list<Ticket*> waiting_;
};

// One call's place, from before its request is read until its answer is sent.
// Gives back all that it has when it is destroyed.
class Admission::Ticket {
 public:
  Ticket(Admission& admission, bool computes)
      : admission_(admission), computes_(computes) {}
  Ticket(const Ticket&) = delete;
  ~Ticket();

  // Comes first. Fails at once with ResourceExhausted if the queue is full.
  absl::Status Enter();

  // For a request of this size: refuses it if too many bytes wait already and,
  // if the call computes, waits for a worker and for memory. Calls go in the
  // order of their arrival, but a small one passes those that wait for memory.
  absl::Status Begin(size_t request_bytes,
                     const std::function<bool()>& stopped);

  // Frees the worker, and holds only the memory of a response in transit.
  void End(size_t response_bytes);

 private:
  friend class Admission;

  void Hold(size_t bytes);
  void FreeWorker();

  Admission& admission_;
  const bool computes_;
  bool entered_ = false;
  bool working_ = false;
  size_t held_bytes_ = 0;
  size_t working_bytes_ = 0;
  std::condition_variable turn_;
};

}  // namespace pith
