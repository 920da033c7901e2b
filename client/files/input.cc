#include "client/files/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "client/failure.h"

namespace pith::client {
namespace {

constexpr unsigned kBlockBytes = 256 << 10;

[[noreturn]] void CannotRead(std::string_view name) {
  if (errno == EISDIR) {
    throw Failure(
        "{} is a folder; name its files, or use pith summarize --each", name);
  }
  throw Failure("cannot read {}: {}; check the path", name,
                std::strerror(errno));
}

int Open(const std::string& path) {
  const int descriptor = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) CannotRead(FileName(path));
  return descriptor;
}

bool IsRegular(int descriptor) {
  struct stat about {};
  return fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode);
}

}  // namespace

Input::Input(const std::string& path)
    : name_(FileName(path)),
      descriptor_(Open(path)),
      regular_(IsRegular(descriptor_)),
      file_(gzdopen(descriptor_, "rb"), gzclose),
      block_(std::make_unique_for_overwrite<char[]>(kBlockBytes)) {}

std::string_view Input::Read() {
  // zlib would wait for a whole block.
  const ssize_t size = regular_ ? gzread(file_.get(), block_.get(), kBlockBytes)
                                : read(descriptor_, block_.get(), kBlockBytes);
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error != Z_OK && error != Z_ERRNO) {
    throw Failure("{}: its gzip data is damaged or cut short; copy it again",
                  name_);
  }
  if (size < 0) CannotRead(name_);
  return {block_.get(), static_cast<size_t>(size)};
}

std::string ReadBytes(const std::string& path) {
  Input input(path);
  std::string bytes;
  for (std::string_view block; !(block = input.Read()).empty();
       bytes += block) {
    CheckSize(input.name(), bytes.size() + block.size());
  }
  return bytes;
}

void CheckSize(std::string_view name, size_t bytes) {
  constexpr size_t kMostMebibytes = 256;
  if (bytes <= kMostMebibytes << 20) return;
  throw Failure("{}: over the limit of {} MiB in one piece; split it", name,
                kMostMebibytes);
}

std::string FileName(std::string_view path) {
  return std::string(path == "-" ? "standard input" : path);
}

std::string Extension(std::string_view path) {
  const std::filesystem::path name = absl::AsciiStrToLower(std::string(path));
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

}  // namespace pith::client
