// A file that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>

#include "os/files.h"

namespace pith::client {

// Until Commit, whatever was at the path stays, and the new bytes have no name,
// so that a killed program leaves nothing. A pipe or a device is written
// directly, and "-" is standard output. Failures name the file.
class OutputFile {
 public:
  // The user's umask applies to `mode`.
  explicit OutputFile(const std::string& path, mode_t mode = 0666);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void Write(std::string_view bytes);

  // Once it returns, the file survives a power cut.
  void Commit();

 private:
  void OpenDraft(mode_t mode);
  void Check(bool succeeded) const;

  std::string path_;
  enum { kDirect, kNameless, kNamed } draft_ = kDirect;
  std::string draft_name_;
  os::File file_;
};

}  // namespace pith::client
