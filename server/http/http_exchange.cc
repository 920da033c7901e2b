#include "server/http/http_exchange.h"

#include <simdjson.h>

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "os/tcp_table.h"
#include "proto/json/printer.h"
#include "proto/json/reader.h"

namespace pith::http {
namespace {

// The parser takes up to 24 bytes for each of these, before any limit applies.
// A field has two at most.
size_t CountCommasAndBrackets(std::string_view json) {
  size_t count = 0;
  bool in_string = false;
  for (size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (!in_string && (c == ',' || c == '[' || c == '{')) ++count;
  }
  return count;
}

class HttpExchange final : public Exchange {
 public:
  HttpExchange(const Limits& limits, const std::string& cors_headers,
               Connection& connection)
      : limits_(limits),
        cors_headers_(cors_headers),
        connection_(connection),
        socket_(connection.channel().socket()) {}

  std::string_view transport() const override { return "http"; }
  std::string_view authorization() const override {
    return connection_.request().Header("Authorization").value_or("");
  }
  bool is_foreign_page() const override { return !cors_headers_.empty(); }
  std::string Address() const override { return socket_.PeerAddress(); }

  std::optional<uid_t> User() const override {
    const int port = socket_.port();
    return port == 0 ? socket_.PeerUser()
                     : os::UserOfPeer(socket_.PeerAddress(), {&port, 1});
  }

  std::string Certificates() const override {
    return connection_.channel().PeerCertificates();
  }

  absl::StatusOr<std::optional<size_t>> Receive(
      const Progress& progress) override {
    const auto encoding = connection_.request().Header("Content-Encoding");
    if (encoding.value_or("identity") != "identity") {
      error_status_ = 415;
      return absl::InvalidArgumentError(
          "the request has a Content-Encoding; send it uncompressed");
    }
    absl::StatusOr<std::string> body = connection_.ReadBody(progress);
    if (absl::IsDeadlineExceeded(body.status())) error_status_ = 408;
    if (!body.ok() && body.status() == MessageTooLarge(limits_)) {
      error_status_ = 413;
    }
    PITH_ASSIGN_OR_RETURN(body_, std::move(body));
    return body_.size();
  }

  absl::Status Decode(Message& request) override try {
    const absl::Cleanup free_the_request = [this] {
      std::string().swap(body_);
    };
    std::string_view json = body_;
    if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);
    if (json.empty()) return absl::OkStatus();
    if (const size_t most = 2 * limits_.message_fields + 1;
        json.size() > most && CountCommasAndBrackets(json) > most) {
      return TooManyFields(limits_);
    }
    simdjson::dom::parser parser;
    simdjson::dom::object object;
    if (const auto error = parser.parse(json.data(), json.size()).get(object)) {
      return NotJson(error);
    }
    JsonReader(
        {.refuse_unknown_keys = true, .most_fields = limits_.message_fields})
        .FillMessage("the body", object, request);
    return absl::OkStatus();
  } catch (const JsonReader::TooManyFields&) {
    return TooManyFields(limits_);
  } catch (const JsonReader::Error& error) {
    return absl::InvalidArgumentError(error.what());
  }

  int response_cost() const override { return 2; }

  absl::StatusOr<size_t> Encode(const Message& response) override {
    AppendJson(response, body_);
    body_ += '\n';
    return body_.size();
  }

  absl::Status Send() override {
    return absl::UnimplementedError("streams need gRPC");
  }

  void Finish(const absl::Status& status) override {
    Response response = status.ok() ? Response{.body = std::move(body_)}
                                    : ErrorResponse(status, error_status_);
    std::string().swap(body_);
    response.headers += cors_headers_;
    connection_.Respond(response);
  }

  absl::Status CheckCaller() override {
    return socket_.Await(os::Socket::Event::kClosedByPeer, {})
               ? absl::CancelledError()
               : absl::OkStatus();
  }

 private:
  static absl::Status NotJson(simdjson::error_code error) {
    const char* cause =
        error == simdjson::UTF8_ERROR ? "it is not valid UTF-8"
        : error == simdjson::UNESCAPED_CHARS
            ? "a string has a raw line break or other control character"
        : error == simdjson::STRING_ERROR
            ? "a string has a bad escape, or half of a surrogate pair"
            : "it is not a JSON object";
    return absl::InvalidArgumentError(fmt::format(
        R"(cannot read the body: {}; send JSON, as in {{"text": "..."}})",
        cause));
  }

  const Limits& limits_;
  const std::string& cors_headers_;
  Connection& connection_;
  const os::Socket& socket_;
  std::string body_;      // The request's, and then the response's.
  int error_status_ = 0;  // Where HTTP has a closer one than the code's.
};

}  // namespace

void ServeOverHttp(const Dispatcher& dispatcher, const Route& route,
                   const std::string& cors_headers, Connection& connection) {
  HttpExchange exchange(dispatcher.limits(), cors_headers, connection);
  dispatcher.Serve(route, exchange);
}

}  // namespace pith::http
