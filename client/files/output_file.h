// A file that appears whole or not at all.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace pith::client {

// Until Commit, whatever was at the path stays. A pipe or a device is written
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
  void Check(bool succeeded) const;

  std::string path_;
  std::string draft_;  // Empty if the path is written directly.
  int descriptor_ = -1;
};

}  // namespace pith::client
