// Users' files as text. Failures name the file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "client/command.h"
#include "client/files/decoder.h"
#include "client/files/input.h"

namespace pith::client {

Flag EncodingFlag(std::string& encoding);

// An unknown encoding is the fault of the call, and not of a file.
void CheckEncoding(const std::string& encoding);

// The whole of a file as valid UTF-8. A UTF-8 file comes back byte for byte,
// with its byte-order mark if it has one, so that offsets slice the file.
std::string ReadText(const std::string& path, const std::string& encoding);

// The same for a file's bytes. Failures do not name the file.
std::string Decode(std::string_view bytes, const std::string& encoding);

struct Line {
  std::string text;  // Without its end; not yet checked to be UTF-8.
  int64_t number;    // From 1.
};

// A file line by line, in constant memory and without a byte-order mark. LF,
// CRLF and CR each end a line.
class LineReader {
 public:
  LineReader(const std::string& path, const std::string& encoding)
      : decoder_(encoding), input_(path) {}

  // Returns false at the end.
  bool Next(Line& line);

  // Whether the next line is at hand, so that Next will not wait for it.
  bool Ready() const { return buffer_.find('\n', next_) != std::string::npos; }

  // Before any call of Next: the start of the file, or all of a short one, with
  // LF after each line.
  std::string_view Head();

  const std::string& name() const { return input_.name(); }

  // Where a line is, as messages say it.
  std::string Origin(int64_t number) const {
    return fmt::format("{}, line {}", name(), number);
  }

 private:
  void Refill();
  void UnifyLineEnds(size_t start);

  Decoder decoder_;
  Input input_;
  std::string buffer_;
  size_t next_ = 0;  // Where in the buffer the next line starts.
  int64_t number_ = 0;
  bool after_return_ = false;  // Whether the last piece ended in CR.
  bool ended_ = false;
};

bool IsBlank(std::string_view text);

}  // namespace pith::client
