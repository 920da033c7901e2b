#include "server/grpc/grpc_call.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <new>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <google/protobuf/message.h>
#include <grpc/grpc.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "proto/field_count.h"
#include "server/grpc/arrivals.h"
#include "server/heap.h"
#include "server/services/calls/admission.h"

namespace pith {
namespace {

using Clock = std::chrono::steady_clock;
using Wire = grpc::SerializationTraits<Call::Message>;

// Asking gRPC whether a call is cancelled costs a system call.
constexpr std::chrono::milliseconds kCancellationPoll(2);

// A response up to this size leaves in one write with its status. A larger one
// keeps its ticket for as long as a slow caller takes to read it.
constexpr size_t kOneWriteBytes = 64 << 10;

constexpr size_t kTrimAfterBytes = 8 << 20;

grpc::Status ToGrpc(const absl::Status& status) {
  // The two enums have the same values, by design.
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

std::string_view BearerToken(const grpc::ServerContext& context) {
  constexpr absl::string_view kScheme = "bearer ";
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return {};
  absl::string_view value(header->second.data(), header->second.size());
  if (!absl::StartsWithIgnoreCase(value, kScheme)) return {};
  value = absl::StripAsciiWhitespace(value.substr(kScheme.size()));
  return {value.data(), value.size()};
}

class GrpcCall final : public Call {
 public:
  GrpcCall(const Endpoint& endpoint, grpc::ServerContext& context,
           ByteStream& stream, CallRecord& record)
      : endpoint_(endpoint),
        context_(context),
        stream_(stream),
        record_(record),
        ticket_(endpoint.admission, endpoint.route.policy.computes) {}

  absl::Status Run() {
    PITH_RETURN_IF_ERROR(Authorize());
    PITH_RETURN_IF_ERROR(ticket_.Enter());
    try {
      return endpoint_.route.serve(*this);
    } catch (const std::bad_alloc&) {
      return absl::ResourceExhaustedError(
          "out of memory; send less at once, or give the daemon more");
    } catch (const std::exception& exception) {
      return absl::InternalError(exception.what());
    }
  }

  Host& host() const override { return endpoint_.host; }
  const Admission& admission() const override { return endpoint_.admission; }

  bool Stopped() const override {
    const Clock::time_point now = Clock::now();
    if (!stopped_ && now >= next_poll_.load()) {
      next_poll_ = now + kCancellationPoll;
      if (context_.IsCancelled() || PastDeadline(context_)) stopped_ = true;
    }
    return stopped_;
  }

  void CountSummary(std::string_view method, std::string_view model) override {
    for (CallRecord::Summaries& summaries : record_.summaries) {
      if (summaries.method == method && summaries.model == model) {
        ++summaries.count;
        return;
      }
    }
    record_.summaries.push_back({std::string(method), std::string(model), 1});
  }

  absl::StatusOr<bool> Read(Message& message) override {
    grpc::ByteBuffer bytes;
    PITH_ASSIGN_OR_RETURN(const bool came, Receive(bytes));
    if (!came) return false;
    record_.received_bytes += bytes.Length();
    PITH_RETURN_IF_ERROR(CheckSize(bytes));
    PITH_RETURN_IF_ERROR(
        ticket_.Begin(bytes.Length(), [this] { return Stopped(); }));
    if (Stopped()) return absl::CancelledError("the call was stopped");
    PITH_RETURN_IF_ERROR(CheckFieldCount(bytes));
    if (Wire::Deserialize(&bytes, &message).ok()) return true;
    return absl::InvalidArgumentError(
        fmt::format("the {} is malformed, or a string in it is not valid "
                    "UTF-8; send text as UTF-8",
                    endpoint_.route.request->name()));
  }

  absl::Status Write(const Message& message, bool last) override {
    grpc::ByteBuffer bytes;
    bool owned = false;
    if (!Wire::Serialize(message, &bytes, &owned).ok()) {
      return absl::OutOfRangeError("the response is over 2 GiB; ask for less");
    }
    record_.sent_bytes += bytes.Length();
    if (last && record_.received_bytes > kTrimAfterBytes) TrimHeap();
    ticket_.End(bytes.Length());
    grpc::WriteOptions options;
    if (last && bytes.Length() <= kOneWriteBytes) options.set_last_message();
    return stream_.Write(bytes, options)
               ? absl::OkStatus()
               : absl::CancelledError("the caller is gone");
  }

  static bool PastDeadline(const grpc::ServerContext& context) {
    return std::chrono::system_clock::now() >= context.deadline();
  }

 private:
  absl::StatusOr<bool> Receive(grpc::ByteBuffer& bytes) {
    const auto refusal = [] {
      return Overloaded("too many large messages are arriving", "--max-memory");
    };
    bool came = false;
    const auto receive = [&] { came = stream_.Read(&bytes); };
    // TryCancel would not tell the caller why.
    const auto interrupt = [&] {
      grpc_call_cancel_with_status(
          context_.c_call(), GRPC_STATUS_RESOURCE_EXHAUSTED,
          std::string(refusal().message()).c_str(), nullptr);
    };
    if (!endpoint_.arrivals.Receive(receive, interrupt)) return refusal();
    return came;
  }

  absl::Status Authorize() const {
    const std::string_view token = BearerToken(context_);
    const std::optional<Role> role = endpoint_.options.authenticate(token);
    if (!role) {
      return absl::UnauthenticatedError(
          token.empty() ? "this daemon needs a token; send the header "
                          "\"authorization: Bearer TOKEN\""
                        : "this daemon does not know the token; ask its "
                          "operator for a current one");
    }
    if (*role >= endpoint_.route.policy.role) return absl::OkStatus();
    return absl::PermissionDeniedError(
        fmt::format("{} needs a token with the role \"manage\", and this one "
                    "may only summarize",
                    endpoint_.rpc.name()));
  }

  // gRPC would check this as late, and answer as if it were overloaded.
  absl::Status CheckSize(const grpc::ByteBuffer& bytes) const {
    const size_t most = endpoint_.options.limits.message_bytes;
    if (bytes.Length() <= most) return absl::OkStatus();
    return absl::InvalidArgumentError(
        fmt::format("the message has {} bytes, over the limit of {}; send less "
                    "at once, or raise pithd's --max-message",
                    bytes.Length(), most));
  }

  absl::Status CheckFieldCount(grpc::ByteBuffer& bytes) const {
    const size_t most = endpoint_.options.limits.message_fields;
    if (bytes.Length() <= most) return absl::OkStatus();
    grpc::ProtoBufferReader reader(&bytes);
    if (CountFields(*endpoint_.route.request, reader, most) <= most) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        fmt::format("the message has more fields than the limit of {}; send "
                    "less at once, or raise pithd's --max-message-fields",
                    most));
  }

  const Endpoint& endpoint_;
  grpc::ServerContext& context_;
  ByteStream& stream_;
  CallRecord& record_;
  Admission::Ticket ticket_;
  mutable std::atomic<bool> stopped_ = false;
  mutable std::atomic<Clock::time_point> next_poll_ =
      Clock::now() + kCancellationPoll;
};

}  // namespace

grpc::Status ServeCall(const Endpoint& endpoint, grpc::ServerContext& context,
                       ByteStream& stream) {
  const Clock::time_point start = Clock::now();
  CallRecord record{.rpc = endpoint.rpc.full_name(),
                    .computes = endpoint.route.policy.computes,
                    .peer = [&context] { return context.peer(); }};
  record.status = GrpcCall(endpoint, context, stream, record).Run();
  if (absl::IsCancelled(record.status) && GrpcCall::PastDeadline(context)) {
    record.status = absl::DeadlineExceededError("the deadline passed");
  }
  record.duration = Clock::now() - start;
  endpoint.options.observe(record);
  return ToGrpc(record.status);
}

}  // namespace pith
