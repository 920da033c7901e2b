#include "server/daemon/secret_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "engine/quote.h"

namespace pith {

absl::StatusOr<std::string> ReadSecretFile(std::string_view flag,
                                           const std::filesystem::path& path) {
  constexpr size_t kMostBytes = 4 << 20;
  std::ifstream file(path, std::ios::binary);
  std::string bytes(kMostBytes, '\0');
  file.read(bytes.data(), kMostBytes);
  if (file.eof() && !file.bad()) return bytes.substr(0, file.gcount());
  return absl::InvalidArgumentError(fmt::format(
      "cannot read {} {}: {}; give a file that pithd's user may read", flag,
      Quote(path.string()), file ? "it is over 4 MiB" : std::strerror(errno)));
}

}  // namespace pith
