#include "storage/lease.h"

#include <cerrno>

#include <absl/time/clock.h>

#include "storage/faults.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;

off_t ByteOf(Lease::Kind kind, int64_t id) { return 2 * id + kind; }

}  // namespace

absl::StatusOr<std::optional<Lease>> Lease::Take(const fs::path& store,
                                                 Kind kind, int64_t id) {
  os::File file = os::File::OpenOrMake(LockFileOf(store), store);
  if (!file) return Explain(store, errno);
  if (file.TryLockByte(ByteOf(kind, id))) return Lease(std::move(file));
  if (errno == EAGAIN) return std::nullopt;
  return Explain(store, errno);
}

absl::StatusOr<Lease> Lease::TakeNew(const fs::path& store, Kind kind,
                                     int64_t id) {
  absl::StatusOr<std::optional<Lease>> taken = Take(store, kind, id);
  if (!taken.ok()) return taken.status();
  if (std::optional<Lease>& lease = *taken) return *std::move(lease);
  return StoreFault(absl::StatusCode::kUnavailable, store,
                    "is locked by a process that uses an earlier copy of it; "
                    "end that process");
}

bool Lease::IsHeld(const fs::path& store, Kind kind, int64_t id) {
  return os::File::OpenToRead(LockFileOf(store))
      .IsByteLockedByOther(ByteOf(kind, id));
}

absl::StatusOr<Lease> Lease::TakeWriteTurn(const fs::path& store,
                                           absl::Time deadline) {
  while (true) {
    auto taken = Take(store, kJob, 0);  // No job has that id.
    if (!taken.ok()) return taken.status();
    if (std::optional<Lease>& lease = *taken) return *std::move(lease);
    if (absl::Now() >= deadline) return Locked(store);
    absl::SleepFor(absl::Milliseconds(1));
  }
}

}  // namespace pith::storage
