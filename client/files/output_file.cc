#include "client/files/output_file.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "client/failure.h"
#include "os/files.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;

fs::path FolderOf(const std::string& path) {
  return path.empty() ? "" : fs::absolute(path).parent_path();
}

// Replacing a store or one of its files would lose what has been written there.
// A backup that has only been read has none of these files.
void CheckNoStore(const std::string& path) {
  std::error_code unknown;
  for (const std::string_view suffix : {"-wal", "-shm", "-lock"}) {
    if (path.ends_with(suffix) &&
        fs::exists(path.substr(0, path.size() - suffix.size()), unknown)) {
      throw Failure("{:?} is part of a store; name another file", path);
    }
  }
  if (fs::exists(path + "-wal", unknown)) {
    throw Failure("{:?} is a store that is in use; name another file", path);
  }
  if (fs::exists(path + "-lock", unknown) && fs::exists(path, unknown)) {
    throw Failure(
        "{0:?} is a store that has been written to; name another file, replace "
        "its contents with `pith restore`, or remove it and {0}-lock",
        path);
  }
}

// A named draft is locked for as long as its writer lives.
void RemoveAbandonedDrafts(const std::string& path) {
  const std::string target = fs::path(path).filename();
  std::error_code unknown;
  for (const fs::path& other :
       fs::directory_iterator(FolderOf(path), unknown)) {
    const std::string name = other.filename();
    if (!name.starts_with(target) ||
        fnmatch(".????????.part", &name[target.size()], 0) != 0) {
      continue;
    }
    const int draft = open(other.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (draft < 0) continue;
    if (flock(draft, LOCK_EX | LOCK_NB) == 0) unlink(other.c_str());
    close(draft);
  }
}

}  // namespace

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
    OpenDraft(mode);
  }
  Check(descriptor_ >= 0);
}

void OutputFile::OpenDraft(mode_t mode) {
  draft_name_ = fmt::format("{}.{:08x}.part", path_, std::random_device()());
  draft_ = kNameless;
  descriptor_ = os::OpenNamelessFile(FolderOf(path_), mode);
  if (descriptor_ >= 0) return;
  RemoveAbandonedDrafts(path_);
  draft_ = kNamed;
  descriptor_ =
      open(draft_name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (draft_ == kNamed) unlink(draft_name_.c_str());
}

void OutputFile::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    Check(written >= 0);
    bytes.remove_prefix(written);
  }
}

void OutputFile::Commit() {
  if (draft_ == kDirect) return;
  CheckNoStore(path_);
  Check(fsync(descriptor_) == 0);
  if (draft_ == kNameless) {  // A link cannot replace a file, as a rename can.
    Check(os::NameFile(descriptor_, draft_name_));
    draft_ = kNamed;
  }
  Check(rename(draft_name_.c_str(), path_.c_str()) == 0);
  draft_ = kDirect;
  const int folder = open(FolderOf(path_).c_str(), O_RDONLY | O_CLOEXEC);
  fsync(folder);  // Not every file system can.
  close(folder);
}

void OutputFile::Check(bool succeeded) const {
  if (succeeded) return;
  throw Failure("cannot write {:?}: {}", path_,
                std::generic_category().message(errno));
}

}  // namespace pith::client
