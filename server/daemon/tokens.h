// Bearer tokens and their roles.
#pragma once

#include <filesystem>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "server/services/calls/role.h"

namespace pith {

// Thread-safe.
class Tokens {
 public:
  // Replaces the tokens with those of a file of "ROLE TOKEN" lines, and returns
  // how many it has. A failure changes nothing, and quotes nothing of the file.
  absl::StatusOr<size_t> Load(const std::filesystem::path& path);

  // The time that this takes says nothing of the tokens.
  std::optional<Role> RoleOf(std::string_view token) const;

 private:
  struct Grant {
    std::string digest;  // Of the token.
    Role role;
  };

  mutable std::shared_mutex mutex_;
  std::vector<Grant> grants_;
};

}  // namespace pith
