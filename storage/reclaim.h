// Deleting much without holding up other writers, and giving the disk space
// back.
#pragma once

#include <cstdint>

#include <absl/status/status.h>

#include "storage/store.h"

namespace pith::storage {

// Both work in short transactions. They stop at a corpus that has a name, or a
// job that has succeeded, which a restore may bring back between two of those.
absl::Status DeleteHiddenCases(Store& store, int64_t corpus);
absl::Status DeleteUnusedResults(Store& store, int64_t job);

// Shrinks the file by its free pages, and empties the log. Only then is what
// was deleted gone from the disk. A long reader can keep it from finishing.
absl::Status Shrink(Store& store);

// Shrinks the store if its log is not empty, and has not been written for a
// second. Cheap otherwise.
absl::Status ShrinkIfIdle(Store& store);

}  // namespace pith::storage
