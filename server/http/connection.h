// The requests and responses of one connection, in turn, each within its time.
#pragma once

#include <optional>
#include <string>

#include <absl/status/statusor.h>

#include "server/http/channel.h"
#include "server/http/request_parser.h"
#include "server/http/response.h"
#include "server/services/calls/exchange.h"
#include "server/services/limits.h"

namespace pith::http {

class Connection {
 public:
  Connection(Channel& channel, const Limits& limits)
      : channel_(channel), limits_(limits) {}

  // Reads the next request's head. False once the connection is of no more use;
  // a malformed head has then had its answer.
  bool NextRequest();

  const RequestParser& request() const { return *request_; }
  const Channel& channel() const { return channel_; }

  // Calls `progress` for each piece, and while none comes.
  absl::StatusOr<std::string> ReadBody(const Exchange::Progress& progress);

  // Once for each request.
  void Respond(const Response& response);

 private:
  absl::Status ParseUnread();
  bool ReadMore(Clock::time_point deadline);
  void DiscardTheRest();

  Channel& channel_;
  const Limits& limits_;
  std::optional<RequestParser> request_;
  std::string unread_;
  bool open_ = true;
};

}  // namespace pith::http
