// One gRPC call, in bytes, for a thread that waits for each step.
//
// On the wire every kind of call is a stream of messages each way. Serving each
// as such lets a call be refused before its request is read.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include <absl/status/status.h>
#include <grpcpp/generic/async_generic_service.h>

namespace google::protobuf {
class Message;
}

namespace pith {

class BlockingStream {
 public:
  using Duration = std::chrono::milliseconds;
  static constexpr Duration kForEver = std::chrono::hours(24 * 365);

  // Asks for the next call. `arrivals` then yields this object as its tag.
  BlockingStream(grpc::AsyncGenericService& service,
                 grpc::ServerCompletionQueue& arrivals);
  ~BlockingStream();

  grpc::GenericServerContext& context() { return context_; }

  // Starts a read, unless one is under way, and waits for it.
  enum class Reading { kMessage, kEnd, kUnderWay };
  Reading Read(Duration timeout = kForEver);
  grpc::ByteBuffer& received() { return received_; }

  // False if the caller is gone.
  bool Write(const grpc::ByteBuffer& message);

  // Every call needs this. `last` goes before the status, unless it is not
  // Valid(). Cancels the call if the caller does not take them in time.
  void Finish(const grpc::ByteBuffer& last, const absl::Status& status,
              Duration timeout);

  // Costs a system call. Safe from any thread, until Finish.
  bool Cancelled();

 private:
  // An operation, and its tag.
  struct Step {
    std::atomic<bool> pending = false;
    bool ok = false;
  };

  bool Await(const Step& step, Duration timeout);
  bool TakeEvent(std::chrono::system_clock::time_point deadline);

  grpc::CompletionQueue events_;
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  grpc::ByteBuffer received_;
  std::mutex taking_events_;
  bool reading_ = false;
  Step read_;
  Step write_;
  Step call_{.pending = true};
};

// The message must be under 2 GiB, and ByteSizeLong must have given `size`.
grpc::ByteBuffer ToBytes(const google::protobuf::Message& message, size_t size);

}  // namespace pith
