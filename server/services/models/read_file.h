#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include <absl/status/statusor.h>

namespace pith {

// The whole of a regular file. A failure gives the cause, and not the path.
inline absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                            uintmax_t most_bytes) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::FailedPreconditionError(error.message());
  if (size > most_bytes)
    return absl::FailedPreconditionError("it is too large");
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), size)) {
    return absl::FailedPreconditionError(
        "it cannot be read; check its permissions");
  }
  return bytes;
}

}  // namespace pith
