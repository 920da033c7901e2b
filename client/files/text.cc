#include "client/files/text.h"

#include <algorithm>

#include <absl/strings/str_replace.h>

namespace pith::client {

Flag EncodingFlag(std::string& encoding) {
  return {"--encoding E",
          "Of files that are neither UTF-8 nor marked, such as windows-1252",
          &encoding};
}

std::string ReadText(const std::string& path, const std::string& encoding) {
  CheckEncoding(encoding);
  const std::string bytes = ReadBytes(path);
  return WithErrorPrefix(FileName(path),
                         [&] { return Decode(bytes, encoding); });
}

void CheckEncoding(const std::string& encoding) {
  if (!encoding.empty()) Decode("", encoding);
}

std::string Decode(std::string_view bytes, const std::string& encoding) {
  Decoder decoder(encoding);
  std::string text;
  decoder.Append(bytes, text);
  decoder.Append({}, text);
  CheckText(text);
  return text;
}

void LineReader::Refill() {
  buffer_.erase(0, std::exchange(next_, 0));
  CheckSize(name(), buffer_.size());
  const std::string_view bytes = input_.Read();
  ended_ = bytes.empty();
  const size_t start = buffer_.size();
  WithErrorPrefix(name(), [&] { decoder_.Append(bytes, buffer_); });
  if (buffer_.size() > start) UnifyLineEnds(start);
}

// Makes each line end of the buffer, from `start` on, one LF.
void LineReader::UnifyLineEnds(size_t start) {
  if (std::exchange(after_return_, buffer_.back() == '\r') &&
      buffer_[start] == '\n') {
    buffer_.erase(start, 1);
  }
  if (buffer_.find('\r', start) == std::string::npos) return;
  std::string piece =
      absl::StrReplaceAll(buffer_.substr(start), {{"\r\n", "\n"}});
  std::ranges::replace(piece, '\r', '\n');
  buffer_.replace(start, std::string::npos, piece);
}

std::string_view LineReader::Head() {
  constexpr size_t kHeadBytes = 64 << 10;
  while (buffer_.size() < kHeadBytes && !ended_) Refill();
  return WithoutMark(buffer_);
}

bool LineReader::Next(Line& line) {
  size_t end = buffer_.find('\n', next_);
  while (end == std::string::npos && !ended_) {
    const size_t searched = buffer_.size() - next_;
    Refill();
    end = buffer_.find('\n', searched);
  }
  if (next_ == buffer_.size()) return false;
  end = std::min(end, buffer_.size());
  // Files that were joined have marks further on too.
  line.text = WithoutMark(std::string_view(buffer_).substr(next_, end - next_));
  line.number = ++number_;
  next_ = std::min(end + 1, buffer_.size());
  return true;
}

bool IsBlank(std::string_view text) {
  return text.find_first_not_of(" \t\r\n\f") == std::string_view::npos;
}

}  // namespace pith::client
