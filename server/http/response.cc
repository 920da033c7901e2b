#include "server/http/response.h"

#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

#include "proto/json/printer.h"
#include "server/services/calls/overload.h"

namespace pith::http {
namespace {

// As google/rpc/code.proto has it.
int StatusOf(absl::StatusCode code) {
  switch (code) {
    using enum absl::StatusCode;
    case kInvalidArgument:
    case kFailedPrecondition:
    case kOutOfRange:
      return 400;
    case kUnauthenticated:
      return 401;
    case kPermissionDenied:
      return 403;
    case kNotFound:
      return 404;
    case kAlreadyExists:
    case kAborted:
      return 409;
    case kResourceExhausted:
      return 429;
    case kCancelled:
      return 499;
    case kUnimplemented:
      return 501;
    case kUnavailable:
      return 503;
    case kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

}  // namespace

Response ErrorResponse(const absl::Status& error, int status) {
  Response response{
      .status = status != 0 ? status : StatusOf(error.code()),
      .body = fmt::format(R"({{"code":{},"status":"{}","message":)",
                          error.raw_code(),
                          absl::StatusCodeToString(error.code()))};
  AppendJsonString(std::string(error.message()), response.body);
  response.body += "}\n";
  if (IsOverloaded(error)) response.headers = "Retry-After: 1\r\n";
  if (response.status == 401) response.headers = "WWW-Authenticate: Bearer\r\n";
  return response;
}

std::string HeadOf(const Response& response, bool keep_alive) {
  namespace beast = boost::beast::http;
  const auto reason =
      beast::obsolete_reason(beast::int_to_status(response.status));
  return fmt::format(
      "HTTP/1.1 {} {}\r\n"
      "Content-Type: {}\r\n"
      "Content-Length: {}\r\n"
      "Connection: {}\r\n"
      "Cache-Control: no-store\r\n"
      "X-Content-Type-Options: nosniff\r\n"
      "{}\r\n",
      response.status, std::string_view(reason.data(), reason.size()),
      response.type, response.body.size(), keep_alive ? "keep-alive" : "close",
      response.headers);
}

}  // namespace pith::http
