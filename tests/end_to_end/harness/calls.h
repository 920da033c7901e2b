// Calls a daemon by the RPC's name and in bytes, so that a test can send what
// no stub would.
#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>

#include <absl/synchronization/mutex.h>
#include <google/protobuf/text_format.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>

namespace pith::testing {

using Channel = std::shared_ptr<grpc::Channel>;

inline constexpr char kSummarize[] = "/pith.v1.SummaryService/Summarize";
inline constexpr char kBatchSummarize[] =
    "/pith.v1.SummaryService/BatchSummarize";
inline constexpr char kSplit[] = "/pith.v1.SummaryService/Split";
inline constexpr char kGetStatus[] = "/pith.v1.AdminService/GetStatus";
inline constexpr char kCheckHealth[] = "/grpc.health.v1.Health/Check";

// Each channel has a connection of its own.
inline Channel Connect(const std::string& address,
                       const std::shared_ptr<grpc::ChannelCredentials>&
                           credentials = grpc::InsecureChannelCredentials()) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(address, credentials, arguments);
}

// The bytes of a message that is written in Protocol Buffers' text format.
template <class Message>
std::string Encode(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::runtime_error("not a message: " + text);
  }
  return message.SerializeAsString();
}

struct Reply {
  // Throws unless the call succeeded.
  template <class Message>
  Message as() const {
    Message parsed;
    if (code == grpc::OK && parsed.ParseFromString(bytes)) return parsed;
    throw std::runtime_error("the call failed: " + message);
  }

  grpc::StatusCode code;
  std::string message;
  std::string bytes;  // Of the first response.
  std::string details;
};

struct CallOptions {
  std::string token;
  std::chrono::milliseconds timeout = std::chrono::minutes(2);
  grpc_compression_algorithm compression = GRPC_COMPRESS_NONE;
};

// A call that the daemon has heard of, but whose request is not yet sent.
class OpenCall {
 public:
  OpenCall(const Channel& channel, const char* rpc,
           const CallOptions& options = {}) {
    context_.set_deadline(std::chrono::system_clock::now() + options.timeout);
    if (!options.token.empty()) {
      context_.AddMetadata("authorization", "Bearer " + options.token);
    }
    context_.set_compression_algorithm(options.compression);
    stream_ = grpc::GenericStub(channel).PrepareCall(&context_, rpc, &events_);
    stream_->StartCall(this);
    Await();
  }

  // Views the request until the call ends.
  void Send(std::string_view request) {
    const grpc::Slice slice(request.data(), request.size(),
                            grpc::Slice::STATIC_SLICE);
    stream_->WriteLast(Bytes(&slice, 1), {}, this);
    Await();
  }

  // Waits for the next response, if one comes.
  bool Receive(std::string& response) {
    Bytes bytes;
    grpc::Slice slice;
    stream_->Read(&bytes, this);
    if (!Await() || !bytes.DumpToSingleSlice(&slice).ok()) return false;
    response.assign(slice.begin(), slice.end());
    return true;
  }

  Reply Finish() {
    std::string first;
    std::string later;
    for (bool more = Receive(first); more;) more = Receive(later);
    grpc::Status status;
    stream_->Finish(&status, this);
    Await();
    return {status.error_code(), status.error_message(), std::move(first),
            status.error_details()};
  }

  void Cancel() { context_.TryCancel(); }

 private:
  using Bytes = grpc::ByteBuffer;

  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    return events_.Next(&tag, &ok) && ok;
  }

  grpc::CompletionQueue events_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
};

inline Reply Invoke(const Channel& channel, const char* rpc,
                    std::string_view request = {},
                    const CallOptions& options = {}) {
  OpenCall call(channel, rpc, options);
  call.Send(request);
  return call.Finish();
}

}  // namespace pith::testing
