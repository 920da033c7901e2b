#include "client/files/input.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <new>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "client/failure.h"

namespace pith::client {
namespace {

constexpr unsigned kBlockBytes = 256 << 10;

[[noreturn]] void CannotRead(std::string_view name) {
  if (errno == EISDIR) {
    throw Failure(
        "{} is a folder; name the files in it (pith summarize also has --each)",
        name);
  }
  throw Failure("cannot read {}: {}; check the path", name,
                std::strerror(errno));
}

// A pipe may give the first byte by itself.
bool OpensGzip(std::string_view start) {
  return start == "\x1F" || start.starts_with("\x1F\x8B");
}

}  // namespace

// zlib's gzread would wait on a pipe until it has a whole block.
class Input::Unpacker {
 public:
  explicit Unpacker(std::string_view start) {
    constexpr int kGzipOnly = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) {
      throw std::bad_alloc();
    }
    Give(start);
  }
  Unpacker(const Unpacker&) = delete;
  ~Unpacker() { inflateEnd(&stream_); }

  std::string_view Read(Input& input) {
    stream_.next_out = reinterpret_cast<Bytef*>(block_);
    stream_.avail_out = kBlockBytes;
    while (stream_.avail_out == kBlockBytes) {
      if (stream_.avail_in == 0 && !has_more_) Give(input.ReadAsItIs());
      if (status_ == Z_STREAM_END) {
        if (stream_.avail_in == 0) break;
        if (SkipPadding()) continue;
        inflateReset(&stream_);  // Gzipped files may be joined.
      }
      status_ = inflate(&stream_, Z_NO_FLUSH);
      const bool needs_input = status_ == Z_BUF_ERROR && has_more_;
      has_more_ = status_ == Z_OK && stream_.avail_out == 0;
      if (status_ == Z_OK || status_ == Z_STREAM_END || needs_input) continue;
      throw Failure("{}: its gzip data is damaged or cut short; copy it again",
                    input.name());
    }
    return {block_, kBlockBytes - stream_.avail_out};
  }

 private:
  void Give(std::string_view packed) {
    stream_.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream_.avail_in = packed.size();
  }

  // Tapes and some tools fill the last block with zeros.
  bool SkipPadding() {
    const uInt before = stream_.avail_in;
    for (; stream_.avail_in > 0 && *stream_.next_in == 0; ++stream_.next_in) {
      --stream_.avail_in;
    }
    return stream_.avail_in < before;
  }

  z_stream stream_{};
  int status_ = Z_OK;
  bool has_more_ = false;  // The last block was full, so zlib may hold more.
  char block_[kBlockBytes];
};

Input::Input(const std::string& path)
    : name_(FileName(path)),
      file_(path == "-" ? os::File::Behind(stdin)
                        : os::File::OpenToRead(path)) {
  if (!file_) CannotRead(name_);
  block_ = std::make_unique_for_overwrite<char[]>(kBlockBytes);
}

Input::~Input() = default;

std::string_view Input::Read() {
  if (unpacker_ == nullptr) {
    const std::string_view bytes = ReadAsItIs();
    if (!std::exchange(at_start_, false) || !OpensGzip(bytes)) return bytes;
    unpacker_ = std::make_unique<Unpacker>(bytes);
  }
  return unpacker_->Read(*this);
}

std::string_view Input::ReadAsItIs() {
  const std::optional bytes = file_.Read({block_.get(), kBlockBytes});
  if (!bytes) CannotRead(name_);
  return *bytes;
}

std::string ReadBytes(const std::string& path) {
  Input input(path);
  std::string bytes;
  for (std::string_view block; !(block = input.Read()).empty();
       bytes += block) {
    CheckSize(input.name(), bytes.size() + block.size());
  }
  return bytes;
}

void CheckSize(std::string_view name, size_t bytes) {
  constexpr size_t kMostMebibytes = 256;
  if (bytes <= kMostMebibytes << 20) return;
  throw Failure("{}: over the limit of {} MiB in one piece; split it", name,
                kMostMebibytes);
}

std::string FileName(std::string_view path) {
  return std::string(path == "-" ? "standard input" : path);
}

std::string Extension(std::string_view path) {
  const std::filesystem::path name = absl::AsciiStrToLower(std::string(path));
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

}  // namespace pith::client
