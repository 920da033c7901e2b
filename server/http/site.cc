#include "server/http/site.h"

#include <fmt/format.h>

#include "engine/quote.h"
#include "server/http/http_exchange.h"
#include "server/http/openapi.h"

namespace pith::embedded {
std::string_view TryItPage();
}

namespace pith::http {
namespace {

constexpr char kHealthPath[] = "/healthz";

constexpr char kPageHeaders[] =
    "Content-Security-Policy: default-src 'none'; connect-src 'self'; "
    "img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "require-trusted-types-for 'script'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n";

constexpr char kPreflightHeaders[] =
    "Access-Control-Allow-Methods: POST\r\n"
    "Access-Control-Allow-Headers: Authorization, Content-Type\r\n"
    "Access-Control-Max-Age: 600\r\n";

Response WrongMethod(std::string_view allowed) {
  Response response = ErrorResponse(
      absl::InvalidArgumentError(fmt::format("this path takes {}", allowed)),
      405);
  response.headers = fmt::format("Allow: {}\r\n", allowed);
  return response;
}

}  // namespace

Site::Site(const Dispatcher& dispatcher, AllowedNames allowed)
    : dispatcher_(dispatcher), allowed_(std::move(allowed)) {
  for (const Route& route : dispatcher_.routes()) {
    if (IsUnary(route.rpc())) routes_[HttpPathOf(route.rpc())] = &route;
  }
  documents_["/"] = {.type = "text/html; charset=utf-8",
                     .body = std::string(embedded::TryItPage()),
                     .headers = kPageHeaders};
  documents_["/openapi.json"] = {.body = OpenApiDocument()};
  documents_[kHealthPath] = {.body = "{\"status\":\"SERVING\"}\n"};
}

void Site::Serve(Connection& connection) const {
  const RequestParser& request = connection.request();
  const Channel& channel = connection.channel();
  // No browser takes a certificate for another name, or reaches a Unix socket.
  const absl::Status host = CheckHost(allowed_, request);
  if (!host.ok() && !channel.encrypted() && channel.socket().port() != 0) {
    return connection.Respond(ErrorResponse(host));
  }
  const auto cors = CheckOrigin(allowed_, request, channel.encrypted());
  if (!cors.ok()) return connection.Respond(ErrorResponse(cors.status()));

  const auto route = routes_.find(request.path());
  if (route != routes_.end() && request.method() == "POST" && !stopping_) {
    return ServeOverHttp(dispatcher_, *route->second, *cors, connection);
  }
  Response response = Answer(request);
  response.headers += *cors;
  connection.Respond(response);
}

Response Site::Answer(const RequestParser& request) const {
  const std::string_view path = request.path();
  const std::string_view method = request.method();
  if (stopping_ || (path == kHealthPath && !healthy_)) {
    return ErrorResponse(absl::UnavailableError("the daemon is stopping"));
  }
  if (routes_.contains(path)) {
    const bool preflight = method == "OPTIONS" && request.Header("Origin");
    return preflight ? Response{.headers = kPreflightHeaders}
                     : WrongMethod("POST");
  }
  if (const auto found = documents_.find(path); found != documents_.end()) {
    return method == "GET" || method == "HEAD" ? found->second
                                               : WrongMethod("GET, HEAD");
  }
  return ErrorResponse(absl::NotFoundError(fmt::format(
      "there is nothing at {}; /openapi.json lists the calls", Quote(path))));
}

}  // namespace pith::http
