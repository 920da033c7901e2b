// One HTTP/1.1 request, as its bytes come. The one user of Boost.Beast.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

namespace pith::http {

class RequestParser {
 public:
  static constexpr size_t kMostHeadBytes = 32 << 10;

  RequestParser();
  ~RequestParser();

  // Takes the next part of the request, and returns its size: 0 if `bytes` does
  // not hold it whole. The head is one part.
  absl::StatusOr<size_t> Put(std::string_view bytes);

  bool has_head() const;
  bool is_whole() const;

  // These need the head.
  std::string_view method() const;
  std::string_view path() const;  // Without the query.
  std::optional<std::string_view> Header(std::string_view name) const;
  std::optional<uint64_t> content_length() const;
  bool keeps_alive() const;

  std::string& body();  // What has come of it.

 private:
  struct Beast;
  const std::unique_ptr<Beast> beast_;
};

}  // namespace pith::http
