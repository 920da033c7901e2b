// Deleting much without holding up other writers, and giving the disk space
// back. Private to storage/.
#pragma once

#include <cstdint>
#include <string_view>

#include <absl/status/status.h>

#include "storage/store.h"

namespace pith::storage {

// Deletes the rows of `table` whose `column` is `id`, in short transactions.
absl::Status DeleteRows(Store& store, std::string_view table,
                        std::string_view column, int64_t id);

// Shrinks the file by its free pages, and empties the log.
absl::Status Shrink(Store& store);

}  // namespace pith::storage
