// What went wrong with a store, in words that name the remedy. Private to
// storage/.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include <SQLiteCpp/Exception.h>
#include <absl/status/status.h>

namespace pith::storage {

// "the store PATH " and then `predicate`.
absl::Status StoreFault(absl::StatusCode code,
                        const std::filesystem::path& store,
                        std::string_view predicate);

absl::Status Explain(const std::filesystem::path& store,
                     const SQLite::Exception& exception);

// For an `errno` from making or opening one of the store's files.
absl::Status Explain(const std::filesystem::path& store, int error);

// Fails as for a full disk unless the store's has this many bytes free.
absl::Status CheckRoom(const std::filesystem::path& store, uint64_t bytes);

absl::Status NotAStore(const std::filesystem::path& path);
absl::Status ReadOnly(const std::filesystem::path& store);
absl::Status Locked(const std::filesystem::path& store);
absl::Status Corrupt(const std::filesystem::path& store);

absl::Status NewerStore(const std::filesystem::path& store, int format);
bool IsNewerStore(const absl::Status& status);

}  // namespace pith::storage
