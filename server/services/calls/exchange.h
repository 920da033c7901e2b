// One call, as a transport carries it. A transport only moves and codes
// messages; the Dispatcher does all else, the same for each.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "server/services/calls/call.h"

namespace pith {

// What a transport knows of who calls. Only the first three are cheap.
class Caller {
 public:
  virtual std::string_view transport() const = 0;  // Such as "grpc".
  // The value of that header, if there is one.
  virtual std::string_view authorization() const { return {}; }
  // Whether it is a page of another site, in someone's browser.
  virtual bool is_foreign_page() const { return false; }
  virtual std::string Address() const { return {}; }
  // The user of this machine behind the connection, if one can be named.
  virtual std::optional<uid_t> User() const { return std::nullopt; }
  // Those that it showed, in PEM, its own first.
  virtual std::string Certificates() const { return {}; }

 protected:
  ~Caller() = default;
};

class Exchange : public Caller {
 public:
  using Message = google::protobuf::Message;
  // Is given the bytes that have come, and fails to end the wait.
  using Progress = std::function<absl::Status(size_t bytes)>;

  virtual LentMessages lent() const { return {}; }

  // Waits for the next request, and returns its size, or nothing if no more
  // come. Meanwhile it calls `progress`, if set, a few times a second or more.
  virtual absl::StatusOr<std::optional<size_t>> Receive(
      const Progress& progress) = 0;
  // Parses that request, and frees its bytes.
  virtual absl::Status Decode(Message& request) = 0;

  // A response's memory, as a multiple of what it takes over gRPC.
  virtual int response_cost() const { return 1; }
  // Keeps a response for Send or Finish, and returns its size.
  virtual absl::StatusOr<size_t> Encode(const Message& response) = 0;
  // Sends it as part of a stream. Waits for a slow caller.
  virtual absl::Status Send() = 0;
  // Ends the call: sends the status and, if that is OK, any unsent response.
  // Frees both messages.
  virtual void Finish(const absl::Status& status) = 0;

  // OK, or why nobody waits for the answer any more. May cost a system call.
  // Safe from any thread.
  virtual absl::Status CheckCaller() = 0;

 protected:
  ~Exchange() = default;
};

}  // namespace pith
