// Aliases, which point at versions of a model, and every move that they made.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include "storage/store.h"

namespace pith::storage {

struct AliasMove {
  int64_t id = 0;  // Rises with each move in the store.
  std::string alias;
  int previous_version = 0;  // 0 if the move created the alias.
  int version = 0;           // 0 if it deleted it.
  bool rollback = false;
  absl::Time time;
};

// A move to where the alias already points is not recorded.
absl::StatusOr<AliasMove> SetAlias(Store& store, std::string_view name,
                                   std::string_view alias, int version);

absl::StatusOr<AliasMove> DeleteAlias(Store& store, std::string_view name,
                                      std::string_view alias);

// Undoes the latest move that has not been undone. Fails with
// FailedPrecondition if the alias had no version before it, or that has been
// deleted.
absl::StatusOr<AliasMove> RollBackAlias(Store& store, std::string_view name,
                                        std::string_view alias);

// The oldest first, from the first whose id is above `after`. An empty `alias`
// stands for all of the model's.
absl::StatusOr<std::vector<AliasMove>> ListAliasMoves(Store& store,
                                                      std::string_view name,
                                                      std::string_view alias,
                                                      int64_t after, int limit);

}  // namespace pith::storage
