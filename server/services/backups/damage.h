// Checks all that a store holds against the checksums that it holds.
#pragma once

#include <string>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "storage/store.h"

namespace pith {

// The first corpus, model or run that is corrupt, as in `the model legal@2`, or
// else nothing. Fails with Cancelled once `stopped` is true.
absl::StatusOr<std::string> FindDamage(storage::Store& store,
                                       absl::FunctionRef<bool()> stopped);

}  // namespace pith
