#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace pith::client {

// Turns a file's bytes into UTF-8, piece by piece. A byte-order mark names the
// encoding; without one it is `encoding`, and if that is empty, UTF-8.
class Decoder {
 public:
  explicit Decoder(const std::string& encoding);

  // Appends the text of the next `bytes`, of which none mark the end. UTF-8
  // passes unchecked and unchanged.
  void Append(std::string_view bytes, std::string& out);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  static Converter Open(const char* encoding);

  Converter from_;
  Converter to_;
  bool started_ = false;
};

// A web page as valid UTF-8. Without a byte-order mark or an `encoding`, it is
// in the one that it declares, unless it has since been saved as UTF-8.
std::string DecodeHtml(std::string_view bytes, const std::string& encoding);

// Fails, naming --encoding, unless `text` is UTF-8 without NULs.
void CheckText(std::string_view text);

// Removes the byte-order mark, if any, from the start of UTF-8 `text`.
std::string_view WithoutMark(std::string_view text);

}  // namespace pith::client
