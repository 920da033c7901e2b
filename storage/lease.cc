#include "storage/lease.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include <absl/time/clock.h>

#include "os/files.h"
#include "storage/faults.h"

namespace pith::storage {
namespace {

namespace fs = std::filesystem;

off_t ByteOf(Lease::Kind kind, int64_t id) { return 2 * id + kind; }

// Lest root, by one command, lock the store's owner out.
void GiveToOwner(int file, const fs::path& store) {
  if (struct stat owner{}; geteuid() == 0 && stat(store.c_str(), &owner) == 0) {
    std::ignore = fchown(file, owner.st_uid, owner.st_gid);
  }
}

}  // namespace

absl::StatusOr<std::optional<Lease>> Lease::Take(const fs::path& store,
                                                 Kind kind, int64_t id) {
  Lease lease(open(LockFileOf(store).c_str(),
                   O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (lease.file_ < 0) return Explain(store, errno);
  GiveToOwner(lease.file_, store);
  if (os::TryLockByte(lease.file_, ByteOf(kind, id))) return lease;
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
  const Lease probe(open(LockFileOf(store).c_str(), O_RDONLY | O_CLOEXEC));
  return os::IsByteLocked(probe.file_, ByteOf(kind, id));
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

Lease::~Lease() {
  if (file_ >= 0) close(file_);
}

}  // namespace pith::storage
