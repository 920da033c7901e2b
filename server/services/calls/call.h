// A call, as its handler sees it. Handlers know nothing of transports.
#pragma once

#include <cstddef>
#include <string_view>

#include <absl/status/statusor.h>

namespace google::protobuf {
class Message;
}

namespace pith {

class Host;

// The request and the response of a unary call, if its caller is in this
// process and lends its own. Reading and writing them then copies nothing.
struct LentMessages {
  google::protobuf::Message* request = nullptr;
  google::protobuf::Message* response = nullptr;
};

// In bytes.
struct MemoryNeed {
  size_t request = 0;
  size_t work = 0;
  size_t response = 0;  // As a message and in Protocol Buffers' encoding.
};

class Call {
 public:
  using Message = google::protobuf::Message;

  virtual Host& host() const = 0;

  // Whether the caller is gone or out of time, or the server is stopping. Once
  // true, it stays true. Cheap, and safe from any thread while the call lasts.
  virtual bool Stopped() const = 0;

  // For a call that computes, before its work. Waits until the memory is free,
  // and fails if it will not be soon.
  virtual absl::Status Reserve(const MemoryNeed& need) = 0;

  // Counts a summary in the metrics.
  virtual void CountSummary(std::string_view method,
                            std::string_view model) = 0;

  // For Routes; handlers use Reader and Writer.
  virtual LentMessages lent() const = 0;
  virtual absl::StatusOr<bool> Read(Message& message) = 0;
  virtual absl::Status Write(const Message& message, bool last) = 0;

 protected:
  ~Call() = default;
};

// The requests of a client stream.
template <class Request>
class Reader {
 public:
  explicit Reader(Call& call) : call_(call) {}

  // False at the end of the stream, which is also how a lost caller looks.
  // Fails for a message that is malformed or past a limit.
  absl::StatusOr<bool> Read(Request& request) { return call_.Read(request); }

 private:
  Call& call_;
};

// The responses of a server stream.
template <class Response>
class Writer {
 public:
  explicit Writer(Call& call) : call_(call) {}

  // Waits for a slow caller. Fails with Cancelled once it is gone.
  absl::Status Write(const Response& response) {
    return call_.Write(response, /*last=*/false);
  }

 private:
  Call& call_;
};

}  // namespace pith
