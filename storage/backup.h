// A consistent copy of the store, taken while others read and write it.
#pragma once

#include <string_view>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "storage/store.h"

namespace pith::storage {

// Hands `write` the copy, itself a store, in pieces of up to 1 MiB. The copy is
// first made in a nameless file beside the store or, where that cannot take it,
// in the temporary folder. Stops at the first failure of `write`.
absl::Status Backup(Store& store,
                    absl::FunctionRef<absl::Status(std::string_view)> write);

}  // namespace pith::storage
