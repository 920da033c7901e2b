// A whole store at one moment, on its way to a backup or from one.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "os/files.h"
#include "storage/store.h"

namespace pith::storage {

// It lies in a nameless file, so a crash leaves nothing: beside the store or,
// where that cannot take it, in the temporary folder. Its pages have been
// checked and its format is the current one. It has no unfinished import, and
// its unfinished jobs are cancelled. For one thread.
class Snapshot {
 public:
  // Others may read and write the store meanwhile.
  static absl::StatusOr<std::unique_ptr<Snapshot>> Of(Store& store);

  // `read` gives the next bytes of a backup, and none at its end. Fails with
  // InvalidArgument unless they are a whole store. Does not touch `store`.
  static absl::StatusOr<std::unique_ptr<Snapshot>> FromBackup(
      absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
      const std::filesystem::path& store);

  // To read it as any store.
  Store& store() { return *store_; }

  // Hands `write` its bytes, which are a store too, in pieces of up to 1 MiB.
  // Stops at the first failure.
  absl::Status WriteTo(absl::FunctionRef<absl::Status(std::string_view)> write);

  struct Restored {
    // The old store was too damaged to tell which versions it had numbered.
    bool versions_unknown = false;
  };

  // Makes it the contents of the store at `path`, in one transaction. That
  // store may be in use, corrupt or absent. Its version numbers and ids stay
  // used. `open` is this process's Store of that path, if it has one.
  absl::StatusOr<Restored> RestoreTo(const std::filesystem::path& path,
                                     Store* open);

 private:
  Snapshot() = default;

  // `fill` writes the file, directly or through the connection.
  using Fill = absl::FunctionRef<absl::Status(const os::File& file,
                                              Connection& database)>;
  static absl::StatusOr<std::unique_ptr<Snapshot>> Make(
      const std::filesystem::path& folder, const std::filesystem::path& store,
      Fill fill);
  absl::Status CheckAndTidy();
  absl::StatusOr<std::string> Header() const;

  os::File file_;
  std::unique_ptr<Store> store_;
};

// A failure for a backup with this fault, such as "is empty".
absl::Status BadBackup(std::string_view predicate);

}  // namespace pith::storage
