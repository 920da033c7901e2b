#include "client/files/output_file.h"

#include <fnmatch.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "client/failure.h"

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
        fnmatch(".????????.part", &name[target.size()], 0) != 0 ||
        !fs::is_regular_file(other, unknown)) {
      continue;
    }
    if (os::File::OpenToWrite(other).TryLockByte(0)) fs::remove(other, unknown);
  }
}

}  // namespace

OutputFile::OutputFile(const std::string& path, mode_t mode) : path_(path) {
  std::error_code unknown;  // Then opening fails, and says why.
  if (path == "-") {
    if (os::IsTerminal(stdout)) {
      throw WrongCall("the output is binary; name a file, or redirect it");
    }
    file_ = os::File::Behind(stdout);
  } else if (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown)) {
    file_ = os::File::OpenToWrite(path);
  } else {
    if (fs::is_symlink(path, unknown)) path_ = fs::weakly_canonical(path);
    OpenDraft(mode);
  }
  Check(static_cast<bool>(file_));
}

void OutputFile::OpenDraft(mode_t mode) {
  draft_name_ = fmt::format("{}.{:08x}.part", path_, std::random_device()());
  draft_ = kNameless;
  file_ = os::File::MakeNameless(FolderOf(path_), mode);
  if (file_) return;
  RemoveAbandonedDrafts(path_);
  draft_ = kNamed;
  file_ = os::File::Make(draft_name_, mode);
  if (file_) file_.TryLockByte(0);
}

OutputFile::~OutputFile() {
  if (draft_ == kNamed) std::remove(draft_name_.c_str());
}

void OutputFile::Write(std::string_view bytes) { Check(file_.Write(bytes)); }

void OutputFile::Commit() {
  if (draft_ == kDirect) return;
  CheckNoStore(path_);
  Check(file_.Sync());
  if (draft_ == kNameless) {  // A link cannot replace a file, as a rename can.
    Check(file_.Name(draft_name_));
    draft_ = kNamed;
  }
  Check(std::rename(draft_name_.c_str(), path_.c_str()) == 0);
  draft_ = kDirect;
  os::File::OpenToRead(FolderOf(path_)).Sync();  // Not every file system can.
}

void OutputFile::Check(bool succeeded) const {
  if (succeeded) return;
  throw Failure("cannot write {:?}: {}", path_,
                std::generic_category().message(errno));
}

}  // namespace pith::client
