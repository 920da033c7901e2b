// What std::filesystem cannot do with files. A failure leaves its cause in
// errno.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace pith::os {

// An open file. It is false if opening failed.
class File {
 public:
  static File OpenToRead(const std::filesystem::path& path);

  // Makes it, for its owner only, if it is absent. Follows no link. Root gives
  // it to the owner of `companion`, who would otherwise be locked out.
  static File OpenOrMake(const std::filesystem::path& path,
                         const std::filesystem::path& companion);

  // A new one, for its owner only. Adds letters to `path` to make it unique.
  static File MakeUnique(std::filesystem::path& path);

  File() = default;
  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  explicit operator bool() const { return descriptor_ >= 0; }

  // The bytes that were read into `buffer`: none at the file's end.
  std::optional<std::string_view> ReadAt(off_t at,
                                         std::span<char> buffer) const;
  bool WriteAt(off_t at, std::string_view bytes) const;

  // Locks a byte until this object is gone. Unlike POSIX locks, these also part
  // the threads of one process, and closing another descriptor does not drop
  // them. Fails with EAGAIN if the byte is locked already.
  bool TryLockByte(off_t byte) const;
  bool IsByteLockedByOther(off_t byte) const;

 private:
  explicit File(int descriptor) : descriptor_(descriptor) {}

  int descriptor_ = -1;
};

// Whether this process may write the file or folder.
bool MayWrite(const std::filesystem::path& path);

// Unless the path exists, makes an empty file there, and the folders on the
// way, all for their owner only. Does not open it, since closing a file drops
// all of a process's POSIX locks on it.
bool MakePrivateFile(const std::filesystem::path& path);

// A new file to write, which vanishes when closed unless it is given a name.
// Returns -1 also where the file system has no such files, as NFS has not.
int OpenNamelessFile(const std::filesystem::path& folder, mode_t mode);

// `path` must be new, and on the same file system.
bool NameFile(int file, const std::filesystem::path& path);

bool IsTerminal(std::FILE* stream);

}  // namespace pith::os
