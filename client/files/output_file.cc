#include "client/files/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "client/failure.h"

namespace pith::client {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path, mode_t mode) : path_(path) {
  std::error_code unknown;  // Then opening fails, and says why.
  if (path == "-") {
    if (isatty(STDOUT_FILENO) != 0) {
      throw WrongCall("the output is binary; name a file, or redirect it");
    }
    descriptor_ = dup(STDOUT_FILENO);
  } else if (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    if (fs::is_symlink(path, unknown)) path_ = fs::weakly_canonical(path);
    draft_ = fmt::format("{}.{:08x}.part", path_, std::random_device()());
    descriptor_ =
        open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  }
  Check(descriptor_ >= 0);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    Check(written >= 0);
    bytes.remove_prefix(written);
  }
}

void OutputFile::Commit() {
  if (draft_.empty()) return;
  if (access((path_ + "-wal").c_str(), F_OK) == 0) {
    throw Failure("{:?} is a store that is in use; name another file", path_);
  }
  Check(fsync(descriptor_) == 0);
  Check(rename(draft_.c_str(), path_.c_str()) == 0);
  draft_.clear();
  const int folder =
      open(fs::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  fsync(folder);  // Not every file system can.
  close(folder);
}

void OutputFile::Check(bool succeeded) const {
  if (succeeded) return;
  throw Failure("cannot write {:?}: {}", path_,
                std::generic_category().message(errno));
}

}  // namespace pith::client
