#include "os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <tuple>

namespace pith::os {
namespace {

namespace fs = std::filesystem;

flock LockOf(off_t byte) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

std::string LinkTo(int file) { return "/proc/self/fd/" + std::to_string(file); }

bool MakePrivateFolders(const fs::path& folder) {
  const auto make = [&] {
    return mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST;
  };
  return make() || (errno == ENOENT && folder.has_relative_path() &&
                    MakePrivateFolders(folder.parent_path()) && make());
}

}  // namespace

File File::OpenToRead(const fs::path& path) {
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

File File::OpenOrMake(const fs::path& path, const fs::path& companion) {
  File file(
      open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  struct stat owner {};
  if (file && geteuid() == 0 && stat(companion.c_str(), &owner) == 0) {
    std::ignore = fchown(file.descriptor_, owner.st_uid, owner.st_gid);
  }
  return file;
}

File File::MakeUnique(fs::path& path) {
  std::string name = path.string() + "XXXXXX";
  File file(mkostemp(name.data(), O_CLOEXEC));
  if (file) path = name;
  return file;
}

File::~File() {
  if (*this) close(descriptor_);
}

std::optional<std::string_view> File::ReadAt(off_t at,
                                             std::span<char> buffer) const {
  const ssize_t size = pread(descriptor_, buffer.data(), buffer.size(), at);
  if (size < 0) return std::nullopt;
  return std::string_view(buffer.data(), size);
}

bool File::WriteAt(off_t at, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), at);
    if (written < 0) return false;
    bytes.remove_prefix(written);
    at += written;
  }
  return true;
}

bool File::TryLockByte(off_t byte) const {
  flock lock = LockOf(byte);
  if (fcntl(descriptor_, F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EACCES) errno = EAGAIN;
  return false;
}

bool File::IsByteLockedByOther(off_t byte) const {
  flock lock = LockOf(byte);
  return fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool MayWrite(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool MakePrivateFile(const fs::path& path) {
  return MakePrivateFolders(path.parent_path()) &&
         (mknod(path.c_str(), S_IFREG | 0600, 0) == 0 || errno == EEXIST);
}

int OpenNamelessFile(const fs::path& folder, mode_t mode) {
  const int file = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  if (file < 0 || access(LinkTo(file).c_str(), F_OK) == 0) return file;
  close(file);  // Without /proc, it could not be named.
  return -1;
}

bool NameFile(int file, const fs::path& path) {
  return linkat(AT_FDCWD, LinkTo(file).c_str(), AT_FDCWD, path.c_str(),
                AT_SYMLINK_FOLLOW) == 0;
}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace pith::os
