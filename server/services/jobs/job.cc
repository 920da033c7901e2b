#include "server/services/jobs/job.h"

#include <chrono>
#include <exception>
#include <new>

namespace pith {
namespace {

absl::Status Stopped() { return absl::CancelledError("the job was stopped"); }

}  // namespace

Job::~Job() {
  const std::lock_guard lock(mutex_);
  dismissed_ = true;
  changed_.notify_all();
}

absl::Status Job::Write(absl::FunctionRef<absl::Status()> write) const {
  while (!stopped_) {
    absl::Status status = write();
    if (!absl::IsUnavailable(status)) return status;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return Stopped();
}

absl::Status Job::ForEach(size_t count,
                          absl::FunctionRef<absl::Status(size_t)> step) {
  std::atomic<size_t> next = 0;
  size_t failed_at = count;
  absl::Status failure;
  // Steps are taken in order, so all below one that fails are under way.
  const auto drain = [&] {
    for (size_t index = 0; !stopped_ && (index = next++) < count;) {
      absl::Status status = Catching([&] { return step(index); });
      if (status.ok()) continue;
      next = count;
      const std::lock_guard lock(mutex_);
      if (index < failed_at) {
        failed_at = index;
        failure = std::move(status);
      }
    }
  };

  std::unique_lock lock(mutex_);
  while (std::ssize(helpers_) + 1 < threads_) {
    helpers_.emplace_back([this] { Help(); });
  }
  drain_ = drain;
  helping_ = helpers_.size();
  ++loops_;
  changed_.notify_all();
  lock.unlock();
  drain();
  lock.lock();
  changed_.wait(lock, [&] { return helping_ == 0; });
  return stopped_ ? Stopped() : failure;
}

void Job::Help() {
  std::unique_lock lock(mutex_);
  for (uint64_t done = 0;; ++done) {
    changed_.wait(lock, [&] { return dismissed_ || loops_ > done; });
    if (dismissed_) return;
    lock.unlock();
    drain_();
    lock.lock();
    if (--helping_ == 0) changed_.notify_all();
  }
}

absl::Status Catching(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("the job ran out of memory");
  } catch (const std::exception& exception) {
    return absl::InternalError(exception.what());
  }
}

}  // namespace pith
