// The way to the services: a daemon's, or those in this process.
#pragma once

#include <functional>

namespace google::protobuf {
class Message;
}

namespace pith::client {

using Message = google::protobuf::Message;

// One call of any shape. The type of its requests tells which it is.
struct Conversation {
  const Message& request_type;
  // Gives the next request, which must last until it is asked again, or null at
  // the end. To throw cancels the call.
  std::function<const Message*()> next_request;
  // Holds each response in turn.
  Message& response;
  // Is told of each. False cancels the call, which is then no failure.
  std::function<bool()> on_response = [] { return true; };
};

class Connection {
 public:
  virtual ~Connection() = default;

  // Runs the call to its end. Unless it went well, throws a Failure with its
  // code. Thread-safe.
  virtual void Call(const Conversation& call) const = 0;
};

}  // namespace pith::client
