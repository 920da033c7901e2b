#include "server/services/calls/admission.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/cores.h"

namespace pith {
namespace {

// A message up to this size needs no share of the memory limit: the limits on
// workers and on calls already bound what such messages take together.
constexpr size_t kSmallMessageBytes = 256 << 10;

// Memory set aside for each byte of a request. Prose takes about 8, and a
// crowd of two-word documents about 50.
constexpr size_t kWorkingBytesPerByte = 64;

// gRPC's synchronous calls cannot be woken by their cancellation. Each looks
// ever less often, or a full queue would wake thousands of threads a second.
constexpr std::chrono::milliseconds kFirstPoll(100);
constexpr std::chrono::milliseconds kSlowestPoll(1000);

size_t Counted(size_t bytes) { return bytes > kSmallMessageBytes ? bytes : 0; }

}  // namespace

absl::Status Overloaded(std::string_view cause, std::string_view flag) {
  return absl::ResourceExhaustedError(
      fmt::format("overloaded: {}; back off and try again, or raise pithd's {}",
                  cause, flag));
}

int WorkerCount(const Limits& limits) {
  return limits.workers > 0 ? limits.workers : Cores();
}

Admission::Admission(const Limits& limits)
    : limits_(limits), workers_(WorkerCount(limits)) {}

Load Admission::load() const {
  const std::lock_guard lock(mutex_);
  return {.workers = workers_,
          .busy_workers = busy_workers_,
          .queued_calls = computing_calls_ - busy_workers_,
          .managing_calls = managing_calls_};
}

void Admission::WaitUntilIdle(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  idle_.wait_until(lock, deadline,
                   [this] { return computing_calls_ + managing_calls_ == 0; });
}

void Admission::Dispatch() {
  bool short_of_memory = false;
  for (auto next = waiting_.begin();
       next != waiting_.end() && busy_workers_ < workers_;) {
    Ticket& ticket = **next;
    if (ticket.working_bytes_ > 0) {
      // A call that may take more than the whole limit runs with no other large
      // one.
      short_of_memory |=
          working_bytes_ > 0 &&
          working_bytes_ + ticket.working_bytes_ > limits_.memory_bytes;
      if (short_of_memory) {
        ++next;
        continue;
      }
    }
    next = waiting_.erase(next);
    ++busy_workers_;
    working_bytes_ += ticket.working_bytes_;
    ticket.working_ = true;
    ticket.turn_.notify_one();
  }
}

Admission::Ticket::~Ticket() {
  if (!entered_) return;
  const std::lock_guard lock(admission_.mutex_);
  FreeWorker();
  Hold(0);
  --(computes_ ? admission_.computing_calls_ : admission_.managing_calls_);
  admission_.idle_.notify_all();
}

absl::Status Admission::Ticket::Enter() {
  const Limits& limits = admission_.limits_;
  const std::lock_guard lock(admission_.mutex_);
  if (computes_) {
    if (admission_.computing_calls_ - admission_.workers_ >= limits.queue) {
      return Overloaded("the queue is full", "--max-queue");
    }
    ++admission_.computing_calls_;
  } else {
    if (admission_.managing_calls_ >= limits.managing_calls) {
      return Overloaded("too many calls are open", "--max-managing-calls");
    }
    ++admission_.managing_calls_;
  }
  entered_ = true;
  return absl::OkStatus();
}

absl::Status Admission::Ticket::Begin(size_t request_bytes,
                                      const std::function<bool()>& stopped) {
  const size_t bytes = Counted(request_bytes);
  std::unique_lock lock(admission_.mutex_);
  Hold(0);
  if (bytes > 0 && admission_.held_bytes_ > 0 &&
      admission_.held_bytes_ + bytes > admission_.limits_.waiting_bytes()) {
    return Overloaded("too many large messages are waiting", "--max-memory");
  }
  Hold(bytes);
  if (!computes_) return absl::OkStatus();

  working_bytes_ = bytes * kWorkingBytesPerByte;
  admission_.waiting_.push_back(this);
  admission_.Dispatch();
  for (auto poll = kFirstPoll;
       !turn_.wait_for(lock, poll, [this] { return working_; });
       poll = std::min(4 * poll, kSlowestPoll)) {
    lock.unlock();
    const bool gave_up = stopped();
    lock.lock();
    if (gave_up && !working_) {
      admission_.waiting_.remove(this);
      admission_.Dispatch();
      return absl::CancelledError("the call was stopped in the queue");
    }
  }
  Hold(0);
  return absl::OkStatus();
}

void Admission::Ticket::End(size_t response_bytes) {
  const std::lock_guard lock(admission_.mutex_);
  FreeWorker();
  Hold(Counted(response_bytes));
}

void Admission::Ticket::Hold(size_t bytes) {
  admission_.held_bytes_ += bytes - held_bytes_;
  held_bytes_ = bytes;
}

void Admission::Ticket::FreeWorker() {
  if (!std::exchange(working_, false)) return;
  --admission_.busy_workers_;
  admission_.working_bytes_ -= working_bytes_;
  admission_.Dispatch();
}

}  // namespace pith
