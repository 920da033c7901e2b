// Users' files as bytes. Failures name the file.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace pith::client {

// A file, unpacked if it is gzipped, or for "-", standard input.
class Input {
 public:
  explicit Input(const std::string& path);

  // The next bytes, valid until the next call; none at the end. Of a pipe it
  // takes what is there, and waits only if nothing is.
  std::string_view Read();

  const std::string& name() const { return name_; }

 private:
  std::string name_;
  int descriptor_;
  bool regular_;  // Not a pipe or a terminal.
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;  // Owns the descriptor.
  std::unique_ptr<char[]> block_;
};

std::string ReadBytes(const std::string& path);

// Bounds what is held in memory as one piece: a file, a line or a row.
void CheckSize(std::string_view name, size_t bytes);

// What messages call `path`.
std::string FileName(std::string_view path);

// The extension in lower case, apart from gzip's: ".csv" of "A.CSV.gz".
std::string Extension(std::string_view path);

}  // namespace pith::client
