// What std::filesystem cannot do with files. A failure leaves its cause in
// errno.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pith::os {

// An open file. It is false if opening failed.
class File {
 public:
  // These two take one that exists, also a pipe or a device.
  static File OpenToRead(const std::filesystem::path& path);
  static File OpenToWrite(const std::filesystem::path& path);

  // The stream stays open when this is closed.
  static File Behind(std::FILE* stream);

  // A new one to write. The user's umask applies to `mode`.
  static File Make(const std::filesystem::path& path, mode_t mode);

  // The same, but it vanishes when closed unless it is given a name. Fails also
  // where the file system has no such files, as NFS has not.
  static File MakeNameless(const std::filesystem::path& folder, mode_t mode);

  static File MakeInMemory();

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

  // A path that opens it again, in this process, also if it has no name.
  std::filesystem::path Link() const;

  // The bytes that were read into `buffer`: none at the file's end. Of a pipe
  // it takes what is there, and waits only if nothing is.
  std::optional<std::string_view> Read(std::span<char> buffer) const;
  std::optional<std::string_view> ReadAt(off_t at,
                                         std::span<char> buffer) const;

  bool Write(std::string_view bytes) const;
  bool WriteAt(off_t at, std::string_view bytes) const;

  // Returns once what was written would survive a power cut.
  bool Sync() const;

  // For a nameless file. `path` must be new, and on the same file system.
  bool Name(const std::filesystem::path& path) const;

  // Locks a byte until this object is gone. Unlike POSIX locks, these also part
  // the threads of one process, and closing another descriptor does not drop
  // them. Fails with EAGAIN if the byte is locked already.
  bool TryLockByte(off_t byte) const;
  bool IsByteLockedByOther(off_t byte) const;

 private:
  friend std::optional<bool> Run(std::vector<std::string> command,
                                 std::span<const File> streams);

  explicit File(int descriptor) : descriptor_(descriptor) {}

  int descriptor_ = -1;
};

// Whether this process may write the file or folder.
bool MayWrite(const std::filesystem::path& path);

// Unless the path exists, makes an empty file there, and the folders on the
// way, all for their owner only. Does not open it, since closing a file drops
// all of a process's POSIX locks on it.
bool MakePrivateFile(const std::filesystem::path& path);

// Runs a program from the PATH, with `streams` as its first descriptors, and
// says whether it succeeded. Gives nothing if it did not start.
std::optional<bool> Run(std::vector<std::string> command,
                        std::span<const File> streams);

bool IsTerminal(std::FILE* stream);

}  // namespace pith::os
