#include "server/services/calls/admission.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/status.h"
#include "os/process.h"
#include "server/services/calls/overload.h"

namespace pith {
namespace {

// Messages and work up to these sizes need no share of the memory limit: the
// limits on workers and on calls already bound what they take together.
constexpr size_t kSmallMessageBytes = 256 << 10;
constexpr size_t kSmallWorkBytes = 4 << 20;

constexpr char kTooManyMessages[] = "too many large messages are waiting";

// A waiting thread is not woken by its call's cancellation. Each looks ever
// less often, or a full queue would wake thousands of threads a second.
constexpr std::chrono::milliseconds kFirstPoll(100);
constexpr std::chrono::milliseconds kSlowestPoll(1000);

size_t Counted(size_t bytes) { return bytes > kSmallMessageBytes ? bytes : 0; }

// One message may always wait, so that a worker never idles.
bool Fits(size_t message_bytes, size_t ahead, size_t room) {
  return message_bytes == 0 || ahead == 0 || ahead + message_bytes <= room;
}

// Parsing copies a message a few times, and a field may take 2 bytes in it and
// 128 once parsed.
size_t BytesToParse(size_t message_bytes, const Limits& limits) {
  return 4 * message_bytes +
         128 * std::min(message_bytes / 2, limits.message_fields);
}

}  // namespace

int WorkerCount(const Limits& limits) {
  return limits.workers > 0 ? limits.workers : os::Cores();
}

Admission::Admission(const Limits& limits)
    : limits_(limits), workers_(WorkerCount(limits)) {}

absl::StatusOr<Admission::Reservation> Admission::ReserveForJob(
    size_t bytes, const std::function<bool()>& stopped) {
  bytes = std::min(bytes, limits_.job_bytes());  // Calls keep their part.
  const std::shared_ptr<Claim> claim(new Claim{.for_job = true, .bytes = bytes},
                                     [this](Claim* done) {
                                       const std::lock_guard lock(mutex_);
                                       Release(*done);
                                       delete done;
                                     });
  std::unique_lock lock(mutex_);
  claims_.push_back(claim.get());
  PITH_RETURN_IF_ERROR(Await(*claim, lock, stopped));
  return Reservation(claim);
}

Load Admission::load() const {
  const std::lock_guard lock(mutex_);
  return {.workers = workers_,
          .busy_workers = busy_workers_,
          .queued_calls = computing_calls_ + slow_calls_ - busy_workers_,
          .managing_calls = managing_calls_ + waiting_calls_,
          .reserved_bytes = call_bytes_ + job_bytes_};
}

void Admission::WaitUntilIdle(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  idle_.wait_until(lock, deadline, [this] { return open_calls_ == 0; });
}

absl::Status Admission::Await(Claim& claim, std::unique_lock<std::mutex>& lock,
                              const std::function<bool()>& stopped) {
  const auto decided = [&] { return claim.granted || claim.refusal; };
  GrantClaims();
  for (auto poll = kFirstPoll; !claim.turn.wait_for(lock, poll, decided);
       poll = std::min(4 * poll, kSlowestPoll)) {
    lock.unlock();
    const bool gave_up = stopped();
    lock.lock();
    if (gave_up && !decided()) {
      claims_.remove(&claim);
      GrantClaims();
      return absl::CancelledError("it was stopped while it waited");
    }
  }
  if (claim.granted) return absl::OkStatus();
  return Overloaded(std::exchange(claim.refusal, nullptr), "--max-memory");
}

void Admission::Release(Claim& claim) {
  if (!std::exchange(claim.granted, false)) return;
  (claim.for_job ? job_bytes_ : call_bytes_) -= claim.bytes;
  busy_workers_ -= claim.for_job ? 0 : 1;
  GrantClaims();
}

void Admission::GrantClaims() {
  const size_t room = limits_.working_bytes();
  // A claim that must wait holds up the later ones of its kind, or a large one
  // might wait for ever.
  bool short_of_memory = false;
  bool jobs_are_full = false;
  const auto grant = [&](Claim* claim) {
    if (claim->for_job) {
      jobs_are_full |=
          job_bytes_ > 0 && job_bytes_ + claim->bytes > limits_.job_bytes();
      if (jobs_are_full) return false;
    } else if (JobsLeaveNoRoomFor(*claim) || busy_workers_ == workers_) {
      return false;
    }
    if (claim->bytes > 0) {
      // One that fits in no case runs with no other large call.
      short_of_memory |=
          call_bytes_ > 0 && call_bytes_ + job_bytes_ + claim->bytes > room;
      if (short_of_memory) return false;
    }
    (claim->for_job ? job_bytes_ : call_bytes_) += claim->bytes;
    busy_workers_ += claim->for_job ? 0 : 1;
    claim->granted = true;
    claim->turn.notify_one();
    return true;
  };
  for (auto next = claims_.begin(); next != claims_.end();) {
    next = grant(*next) ? claims_.erase(next) : std::next(next);
  }
  RefuseClaimsWithoutRoom();
}

void Admission::RefuseClaimsWithoutRoom() {
  const size_t room = WaitingRoom();
  if (room == limits_.waiting_bytes() && job_bytes_ == 0) return;
  size_t ahead = 0;
  claims_.remove_if([&](Claim* claim) {
    if (claim->for_job) return false;
    if (JobsLeaveNoRoomFor(*claim)) {
      claim->refusal = "jobs hold the memory that this request needs";
    } else if (!Fits(claim->message_bytes, ahead, room)) {
      claim->refusal = kTooManyMessages;
    } else {
      ahead += claim->message_bytes;
      return false;
    }
    claim->turn.notify_one();
    return true;
  });
}

// Jobs take minutes, which is too long for a call to wait.
bool Admission::JobsLeaveNoRoomFor(const Claim& claim) const {
  return job_bytes_ > 0 && job_bytes_ + claim.bytes > limits_.memory_bytes;
}

size_t Admission::WaitingRoom() const {
  const size_t working =
      std::max(call_bytes_ + job_bytes_, limits_.working_bytes());
  return limits_.memory_bytes - std::min(working, limits_.memory_bytes);
}

Admission::Ticket::Ticket(Admission& admission, const Policy& policy)
    : admission_(admission), policy_(policy) {
  const std::lock_guard lock(admission_.mutex_);
  ++admission_.open_calls_;
}

Admission::Ticket::~Ticket() {
  const std::lock_guard lock(admission_.mutex_);
  admission_.Release(claim_);
  Hold(0, /*whole=*/true);
  FreePlace();
  if (--admission_.open_calls_ == 0) admission_.idle_.notify_all();
}

absl::Status Admission::Ticket::Enter() {
  const std::lock_guard lock(admission_.mutex_);
  return TakePlace();
}

absl::Status Admission::Ticket::Arriving(size_t bytes) {
  const std::lock_guard lock(admission_.mutex_);
  PITH_RETURN_IF_ERROR(CheckRoomFor(Counted(bytes)));
  Hold(Counted(bytes), /*whole=*/false);
  return absl::OkStatus();
}

void Admission::Ticket::StepAside() {
  if (!policy_.computes) return;
  const std::lock_guard lock(admission_.mutex_);
  FreePlace();
  ++*(place_ = &admission_.slow_calls_);
}

absl::Status Admission::Ticket::Begin(size_t request_bytes,
                                      const std::function<bool()>& stopped) {
  const size_t bytes = Counted(request_bytes);
  std::unique_lock lock(admission_.mutex_);
  if (place_ == &admission_.slow_calls_) PITH_RETURN_IF_ERROR(TakePlace());
  PITH_RETURN_IF_ERROR(CheckRoomFor(bytes));
  Hold(bytes, /*whole=*/true);
  if (!policy_.computes) return absl::OkStatus();
  claim_.message_bytes = bytes;
  claim_.bytes = BytesToParse(bytes, admission_.limits_);
  admission_.claims_.push_back(&claim_);
  return AwaitTurn(lock, stopped);
}

absl::Status Admission::Ticket::Reserve(size_t bytes,
                                        const std::function<bool()>& stopped) {
  if (bytes <= kSmallWorkBytes) bytes = 0;
  if (bytes == claim_.bytes) return absl::OkStatus();
  if (bytes > admission_.limits_.lone_call_bytes()) {
    return absl::InvalidArgumentError(
        fmt::format("the request would take about {} MiB of memory; send or "
                    "ask for less at "
                    "once, or raise pithd's --max-memory",
                    bytes >> 20));
  }
  std::unique_lock lock(admission_.mutex_);
  admission_.call_bytes_ -= std::exchange(claim_.bytes, bytes);
  --admission_.busy_workers_;
  claim_.granted = false;
  Hold(claim_.message_bytes, /*whole=*/true);
  claim_.parsed = true;
  auto& claims = admission_.claims_;
  claims.insert(std::ranges::find(claims, false, &Claim::parsed), &claim_);
  return AwaitTurn(lock, stopped);
}

absl::Status Admission::Ticket::AwaitTurn(
    std::unique_lock<std::mutex>& lock, const std::function<bool()>& stopped) {
  PITH_RETURN_IF_ERROR(admission_.Await(claim_, lock, stopped));
  Hold(0, /*whole=*/true);  // The claim's bytes now include the message.
  return absl::OkStatus();
}

void Admission::Ticket::End(size_t response_bytes) {
  const std::lock_guard lock(admission_.mutex_);
  admission_.Release(claim_);
  Hold(Counted(response_bytes), /*whole=*/true);
}

void Admission::Ticket::Leave() {
  const std::lock_guard lock(admission_.mutex_);
  admission_.Release(claim_);
  FreePlace();
}

absl::Status Admission::Ticket::TakePlace() {
  FreePlace();
  const Limits& limits = admission_.limits_;
  const auto take = [&](int& calls, int64_t most, const char* cause,
                        const char* flag) {
    if (calls >= most) return Overloaded(cause, flag);
    ++*(place_ = &calls);
    return absl::OkStatus();
  };
  if (policy_.computes) {
    // While no worker is free, it may be the daemon that makes senders slow,
    // and letting in more would only make them slower.
    const bool busy = admission_.busy_workers_ == admission_.workers_;
    return take(admission_.computing_calls_,
                int64_t{admission_.workers_} + limits.queue -
                    (busy ? admission_.slow_calls_ : 0),
                "the queue is full", "--max-queue");
  }
  if (policy_.waits) {
    return take(admission_.waiting_calls_, limits.waiting_calls(),
                "too many calls wait for jobs", "--max-queued-jobs");
  }
  return take(admission_.managing_calls_, limits.managing_calls,
              "too many calls are open", "--max-managing-calls");
}

void Admission::Ticket::FreePlace() {
  if (place_ != nullptr) --*std::exchange(place_, nullptr);
}

// The operator's messages are counted apart, so that no crowd costs an import.
absl::Status Admission::Ticket::CheckRoomFor(size_t message_bytes) const {
  if (message_bytes == 0) return absl::OkStatus();
  size_t ahead = 0;
  for (const Ticket* other : admission_.holders_) {
    if (other == this) break;
    if (other->policy_.computes == policy_.computes) {
      ahead += other->held_bytes_;
    }
  }
  const size_t room = policy_.computes ? admission_.WaitingRoom()
                                       : admission_.limits_.waiting_bytes();
  return Fits(message_bytes, ahead, room)
             ? absl::OkStatus()
             : Overloaded(kTooManyMessages, "--max-memory");
}

void Admission::Ticket::Hold(size_t message_bytes, bool whole) {
  auto& holders = admission_.holders_;
  const bool was_listed = std::exchange(held_bytes_, message_bytes) > 0;
  if (was_listed && message_bytes > 0 && !whole) return;
  if (was_listed) holders.remove(this);
  if (message_bytes == 0) return;
  holders.insert(whole ? holders.begin() : holders.end(), this);
}

}  // namespace pith
