#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

namespace pith {

// The bytes of the file that `flag` names. A failure names both.
absl::StatusOr<std::string> ReadSecretFile(std::string_view flag,
                                           const std::filesystem::path& path);

}  // namespace pith
