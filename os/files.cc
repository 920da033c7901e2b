#include "os/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>

namespace pith::os {
namespace {

flock LockOf(off_t byte) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

std::string LinkTo(int file) { return "/proc/self/fd/" + std::to_string(file); }

}  // namespace

bool TryLockByte(int file, off_t byte) {
  flock lock = LockOf(byte);
  if (fcntl(file, F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EACCES) errno = EAGAIN;
  return false;
}

bool IsByteLocked(int file, off_t byte) {
  flock lock = LockOf(byte);
  return fcntl(file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

int OpenNamelessFile(const std::filesystem::path& folder, mode_t mode) {
  const int file = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  if (file < 0 || access(LinkTo(file).c_str(), F_OK) == 0) return file;
  close(file);  // Without /proc, it could not be named.
  return -1;
}

bool NameFile(int file, const std::filesystem::path& path) {
  return linkat(AT_FDCWD, LinkTo(file).c_str(), AT_FDCWD, path.c_str(),
                AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace pith::os
