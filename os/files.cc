#include "os/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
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

std::optional<std::string_view> StartOf(std::span<char> buffer, ssize_t size) {
  if (size < 0) return std::nullopt;
  return std::string_view(buffer.data(), size);
}

// write_some(rest) returns how much of it was written, or -1.
bool WriteAll(std::string_view bytes, auto write_some) {
  while (!bytes.empty()) {
    const ssize_t written = write_some(bytes);
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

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

File File::OpenToWrite(const fs::path& path) {
  return File(open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

File File::Behind(std::FILE* stream) {
  return File(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0));
}

File File::Make(const fs::path& path, mode_t mode) {
  return File(
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
}

File File::MakeNameless(const fs::path& folder, mode_t mode) {
  File file(open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
  // Without /proc, it could not be named.
  if (file && access(file.Link().c_str(), F_OK) != 0) return {};
  return file;
}

File File::MakeInMemory() { return File(memfd_create("pith", MFD_CLOEXEC)); }

File File::OpenOrMake(const fs::path& path, const fs::path& companion) {
  File file(
      open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  struct stat owner{};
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

fs::path File::Link() const {
  return "/proc/self/fd/" + std::to_string(descriptor_);
}

std::optional<std::string_view> File::Read(std::span<char> buffer) const {
  return StartOf(buffer, read(descriptor_, buffer.data(), buffer.size()));
}

std::optional<std::string_view> File::ReadAt(off_t at,
                                             std::span<char> buffer) const {
  return StartOf(buffer, pread(descriptor_, buffer.data(), buffer.size(), at));
}

bool File::Write(std::string_view bytes) const {
  return WriteAll(bytes, [&](std::string_view rest) {
    return write(descriptor_, rest.data(), rest.size());
  });
}

bool File::WriteAt(off_t at, std::string_view bytes) const {
  return WriteAll(bytes, [&](std::string_view rest) {
    return pwrite(descriptor_, rest.data(), rest.size(),
                  at + (rest.data() - bytes.data()));
  });
}

bool File::Sync() const { return fsync(descriptor_) == 0; }

bool File::Name(const fs::path& path) const {
  return linkat(AT_FDCWD, Link().c_str(), AT_FDCWD, path.c_str(),
                AT_SYMLINK_FOLLOW) == 0;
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

std::optional<bool> Run(std::vector<std::string> command,
                        std::span<const File> streams) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i) {
    posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor_, i);
  }
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr,
                                 arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) return std::nullopt;
  int ending = 0;
  return waitpid(child, &ending, 0) == child && ending == 0;
}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace pith::os
