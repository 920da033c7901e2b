// What Linux does with files beyond POSIX. A failure leaves its cause in errno.
#pragma once

#include <sys/types.h>

#include <filesystem>

namespace pith::os {

// Locks a byte until this descriptor is closed. Unlike POSIX locks, these also
// part the threads of one process, and closing another descriptor does not drop
// them. Fails with EAGAIN if the byte is locked already.
bool TryLockByte(int file, off_t byte);

// Whether another descriptor has locked it.
bool IsByteLocked(int file, off_t byte);

// A new file to write, which vanishes when closed unless it is given a name.
// Returns -1 also where the file system has no such files, as NFS has not.
int OpenNamelessFile(const std::filesystem::path& folder, mode_t mode);

// `path` must be new, and on the same file system.
bool NameFile(int file, const std::filesystem::path& path);

}  // namespace pith::os
