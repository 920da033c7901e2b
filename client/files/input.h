// Users' files as bytes. Failures name the file.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "os/files.h"

namespace pith::client {

// A file, or for "-", standard input. It is unpacked if it is gzipped.
class Input {
 public:
  explicit Input(const std::string& path);
  ~Input();

  // The next bytes, valid until the next call; none at the end. Of a pipe it
  // takes what is there, and waits only if nothing is.
  std::string_view Read();

  const std::string& name() const { return name_; }

 private:
  class Unpacker;

  std::string_view ReadAsItIs();

  std::string name_;
  os::File file_;
  bool at_start_ = true;
  std::unique_ptr<Unpacker> unpacker_;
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
