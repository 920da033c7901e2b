// Bearer tokens and their roles.
#pragma once

#include <filesystem>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "server/services/calls/policy.h"

namespace pith {

// Thread-safe.
class Tokens {
 public:
  // Replaces the tokens with those of a file of "ROLE TOKEN" lines. It does so
  // even if it fails: a bad line, or a file that cannot be read, grants
  // nothing. A failure quotes nothing of the file.
  absl::Status Load(const std::filesystem::path& path);

  bool empty() const;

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
