// Bounds the calls that are open, those that compute, and the memory of calls
// and jobs. Each states what it needs; nothing watches the heap.
//
// Work shares three quarters of the memory, and waiting messages the rest. A
// call that does not fit runs with no other large call, and takes from the
// waiting messages' part: the newest of them are refused.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include <absl/status/statusor.h>

#include "server/services/calls/policy.h"
#include "server/services/limits.h"

namespace pith {

struct Load {
  int workers = 0;
  int busy_workers = 0;
  int queued_calls = 0;  // Also those whose request is still arriving.
  int managing_calls = 0;
  size_t reserved_bytes = 0;  // By the calls and jobs at work.
};

int WorkerCount(const Limits& limits);

// Thread-safe.
class Admission {
 public:
  class Ticket;
  // Gives its memory back when it is destroyed.
  using Reservation = std::shared_ptr<void>;

  explicit Admission(const Limits& limits);

  // Waits until a job may take this much. One that needs more than
  // Limits::job_bytes() runs with no other job. Fails only
  // with Cancelled, once `stopped`.
  absl::StatusOr<Reservation> ReserveForJob(
      size_t bytes, const std::function<bool()>& stopped);

  Load load() const;

  // Returns once no call is open, or at the deadline.
  void WaitUntilIdle(std::chrono::steady_clock::time_point deadline);

 private:
  // A call's or a job's wish for memory, and for a call, a worker.
  struct Claim {
    bool for_job = false;
    size_t bytes = 0;
    size_t message_bytes = 0;  // That the call holds while it waits.
    bool parsed = false;       // Such calls go first.
    bool granted = false;
    const char* refusal = nullptr;  // Its cause.
    std::condition_variable turn;
  };

  // These need the mutex. Await takes a claim that is in `claims_`.
  absl::Status Await(Claim& claim, std::unique_lock<std::mutex>& lock,
                     const std::function<bool()>& stopped);
  void Release(Claim& claim);
  void GrantClaims();
  void RefuseClaimsWithoutRoom();
  bool JobsLeaveNoRoomFor(const Claim& claim) const;
  size_t WaitingRoom() const;

  const Limits limits_;
  const int workers_;

  mutable std::mutex mutex_;
  std::condition_variable idle_;
  int open_calls_ = 0;
  int computing_calls_ = 0;
  int managing_calls_ = 0;
  int waiting_calls_ = 0;  // For jobs.
  int slow_calls_ = 0;     // That stepped aside.
  int busy_workers_ = 0;
  size_t call_bytes_ = 0;
  size_t job_bytes_ = 0;
  std::list<Claim*> claims_;  // Not yet granted, the oldest first.
  // The calls that hold a large message: whole messages first, and then those
  // that are arriving, the oldest first.
  std::list<const Ticket*> holders_;
};

// One call's place, from before its request is read until its answer is sent.
// Gives back all that it has when it is destroyed. Refusals are Overloaded.
class Admission::Ticket {
 public:
  Ticket(Admission& admission, const Policy& policy);
  Ticket(const Ticket&) = delete;
  ~Ticket();

  // Comes first. Refuses at once if there is no place.
  absl::Status Enter();

  // Counts the part of a request that has come. Refuses it if there is no room
  // beside the whole messages and those that began earlier.
  absl::Status Arriving(size_t bytes);

  // Gives up the place until Begin, so that slow senders cannot keep the
  // workers idle.
  void StepAside();

  // For a whole request: if the call computes, waits for a worker and for the
  // memory to parse it. Calls go in the order of their arrival, but a small one
  // passes those that wait for memory.
  absl::Status Begin(size_t request_bytes,
                     const std::function<bool()>& stopped);

  // After Begin: changes the call's memory to `bytes`. If that is not free, it
  // waits again, at the head of the queue. Fails with InvalidArgument for more
  // than Limits::lone_call_bytes().
  absl::Status Reserve(size_t bytes, const std::function<bool()>& stopped);

  // Frees the worker, and holds only the memory of a response in transit.
  void End(size_t response_bytes);

  // Frees the place too, for a call that has only its last words to send.
  void Leave();

 private:
  // These need the mutex.
  absl::Status AwaitTurn(std::unique_lock<std::mutex>& lock,
                         const std::function<bool()>& stopped);
  absl::Status TakePlace();
  void FreePlace();
  absl::Status CheckRoomFor(size_t message_bytes) const;
  void Hold(size_t message_bytes, bool whole);

  Admission& admission_;
  const Policy policy_;
  int* place_ = nullptr;  // The count that it is part of.
  size_t held_bytes_ = 0;
  Claim claim_;
};

}  // namespace pith
