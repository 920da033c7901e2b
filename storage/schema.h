// The tables, and the migrations that lead to them. Private to storage/.
#pragma once

#include <filesystem>

#include <absl/status/statusor.h>

#include "storage/connection.h"

namespace pith::storage {

// The store's format version; 0 for an empty database. Fails for a newer store,
// and for another program's database.
absl::StatusOr<int> ReadFormat(Connection& connection,
                               const std::filesystem::path& path);

// Brings a store of that version up to date. Call it in a write transaction.
void Migrate(Connection& connection, int version);

// Whether a store of the current format has every table and column of it.
bool HasAllTables(Connection& connection);

// Lets a connection read an earlier store as if it had been migrated.
void ViewAsCurrent(Connection& connection);

}  // namespace pith::storage
