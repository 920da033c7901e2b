#include "server/http/request_parser.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace pith::http {
namespace {

namespace beast = boost::beast;

std::string_view View(beast::string_view text) {
  return {text.data(), text.size()};
}

}  // namespace

struct RequestParser::Beast
    : beast::http::request_parser<beast::http::string_body> {};

RequestParser::RequestParser() : beast_(std::make_unique<Beast>()) {
  beast_->header_limit(kMostHeadBytes);
  beast_->body_limit(UINT64_MAX);  // The reader of the body has the limit.
}

RequestParser::~RequestParser() = default;

absl::StatusOr<size_t> RequestParser::Put(std::string_view bytes) {
  if (bytes.empty()) return 0;
  beast::error_code error;
  const size_t taken =
      beast_->put(boost::asio::buffer(bytes.data(), bytes.size()), error);
  if (error == beast::http::error::need_more) {
    // Beast would wait for ever for the end of a chunk's header.
    if (bytes.size() - taken <= kMostHeadBytes) return taken;
    error = beast::http::error::header_limit;
  }
  if (!error) return taken;
  return absl::InvalidArgumentError(
      "the request is not valid HTTP/1.1 (" + error.message() +
      "); gRPC has another port, and TLS needs --tls-cert");
}

bool RequestParser::has_head() const { return beast_->is_header_done(); }
bool RequestParser::is_whole() const { return beast_->is_done(); }

std::string_view RequestParser::method() const {
  return View(beast_->get().method_string());
}

std::string_view RequestParser::path() const {
  const std::string_view target = View(beast_->get().target());
  return target.substr(0, target.find('?'));
}

std::optional<std::string_view> RequestParser::Header(
    std::string_view name) const {
  const auto& headers = beast_->get();
  const auto found = headers.find(beast::string_view(name.data(), name.size()));
  if (found == headers.end()) return std::nullopt;
  return View(found->value());
}

std::optional<uint64_t> RequestParser::content_length() const {
  const auto length = beast_->content_length();
  return length ? std::optional(*length) : std::nullopt;
}

bool RequestParser::keeps_alive() const { return beast_->keep_alive(); }

std::string& RequestParser::body() { return beast_->get().body(); }

}  // namespace pith::http
