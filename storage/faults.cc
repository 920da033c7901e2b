#include "storage/faults.h"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "storage/store.h"

namespace pith::storage {
namespace {

using Code = absl::StatusCode;

absl::Status Full(const std::filesystem::path& store) {
  return StoreFault(Code::kResourceExhausted, store,
                    "cannot grow: the disk is full, or a quota is reached; "
                    "free some space and try again");
}

constexpr char kNewerStore[] = "newer-store";  // The key of a status's payload.

}  // namespace

absl::Status ReadOnly(const std::filesystem::path& store) {
  return StoreFault(Code::kFailedPrecondition, store,
                    "is read-only; make it and its folder writable, or name "
                    "another with --db");
}

absl::Status Locked(const std::filesystem::path& store) {
  return StoreFault(Code::kUnavailable, store,
                    "is locked by another process; try again, or end the "
                    "program that holds it");
}

absl::Status Corrupt(const std::filesystem::path& store) {
  return StoreFault(Code::kDataLoss, store,
                    "is corrupt; keep a copy of the file, and restore a backup "
                    "with `pith restore`");
}

absl::Status NewerStore(const std::filesystem::path& store, int format) {
  absl::Status status =
      StoreFault(Code::kFailedPrecondition, store,
                 fmt::format("has format {}, newer than this release's {}; it "
                             "was left as it is: upgrade Pith",
                             format, kFormatVersion));
  status.SetPayload(kNewerStore, {});
  return status;
}

bool IsNewerStore(const absl::Status& status) {
  return status.GetPayload(kNewerStore).has_value();
}

absl::Status CheckRoom(const std::filesystem::path& store, uint64_t bytes) {
  std::error_code unknown;  // Then the space is reported as the largest number.
  const auto space = std::filesystem::space(store.parent_path(), unknown);
  return space.available >= bytes ? absl::OkStatus() : Full(store);
}

absl::Status StoreFault(Code code, const std::filesystem::path& store,
                        std::string_view predicate) {
  return {code, fmt::format("the store {:?} {}", store.string(), predicate)};
}

absl::Status NotAStore(const std::filesystem::path& path) {
  return absl::FailedPreconditionError(
      fmt::format("{:?} is not a Pith store, or its start is corrupt; it was "
                  "left as it is: name another with --db, or restore a backup",
                  path.string()));
}

absl::Status Explain(const std::filesystem::path& store,
                     const SQLite::Exception& exception) {
  switch (exception.getErrorCode() & 0xff) {
    case SQLITE_FULL:
      return Full(store);
    case SQLITE_READONLY:
      return ReadOnly(store);
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
      return Locked(store);
    case SQLITE_NOTADB:
      return NotAStore(store);
    case SQLITE_CORRUPT:
      return Corrupt(store);
    case SQLITE_IOERR:
      // SQLite reports only ENOSPC as a full disk, and not in its index.
      if (const int code = exception.getExtendedErrorCode();
          code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE) {
        return Full(store);
      }
      [[fallthrough]];
    case SQLITE_CANTOPEN:
      if (!CheckRoom(store, 1).ok()) return Full(store);
      return StoreFault(Code::kFailedPrecondition, store,
                        fmt::format("cannot be used ({}); check its "
                                    "permissions and its disk",
                                    exception.what()));
    default:
      return StoreFault(Code::kInternal, store,
                        fmt::format("failed: {}", exception.what()));
  }
}

absl::Status Explain(const std::filesystem::path& store, int error) {
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) return Full(store);
  if (error == EROFS) return ReadOnly(store);
  return StoreFault(
      Code::kFailedPrecondition, store,
      fmt::format("cannot be written ({}); name another with --db",
                  std::generic_category().message(error)));
}

}  // namespace pith::storage
