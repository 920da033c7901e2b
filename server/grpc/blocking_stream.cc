#include "server/grpc/blocking_stream.h"

#include <string>
#include <tuple>
#include <utility>

#include <absl/strings/cord.h>
#include <google/protobuf/any.pb.h>
#include <google/protobuf/unknown_field_set.h>

namespace pith {
namespace {

using Clock = std::chrono::system_clock;

// A status's payloads travel as the details of a google.rpc.Status, whose
// fields are the code (1), the message (2) and the details (3).
grpc::Status ToGrpc(const absl::Status& status) {
  const std::string message(status.message());
  google::protobuf::UnknownFieldSet fields;
  status.ForEachPayload([&](absl::string_view type, const absl::Cord& value) {
    google::protobuf::Any detail;
    detail.set_type_url(std::string(type));
    detail.set_value(std::string(value));
    fields.AddLengthDelimited(3, detail.SerializeAsString());
  });
  std::string details;
  if (!fields.empty()) {
    fields.AddVarint(1, status.raw_code());
    fields.AddLengthDelimited(2, message);
    std::ignore = fields.SerializeToString(&details);
  }
  // The two enums have the same values, by design.
  return {static_cast<grpc::StatusCode>(status.code()), message, details};
}

}  // namespace

BlockingStream::BlockingStream(grpc::AsyncGenericService& service,
                               grpc::ServerCompletionQueue& arrivals) {
  context_.AsyncNotifyWhenDone(&call_);
  service.RequestCall(&context_, &stream_, &events_, &arrivals, this);
}

BlockingStream::~BlockingStream() {
  events_.Shutdown();
  while (TakeEvent(Clock::now() + kForEver)) {
  }
}

BlockingStream::Reading BlockingStream::Read(Duration timeout) {
  if (!std::exchange(reading_, true)) {
    read_.pending = true;
    stream_.Read(&received_, &read_);
  }
  if (!Await(read_, timeout)) return Reading::kUnderWay;
  reading_ = false;
  return read_.ok ? Reading::kMessage : Reading::kEnd;
}

bool BlockingStream::Write(const grpc::ByteBuffer& message) {
  write_.pending = true;
  stream_.Write(message, &write_);
  return Await(write_, kForEver) && write_.ok;
}

void BlockingStream::Finish(const grpc::ByteBuffer& last,
                            const absl::Status& status, Duration timeout) {
  write_.pending = true;
  if (last.Valid()) {
    stream_.WriteAndFinish(last, {}, ToGrpc(status), &write_);
  } else {
    stream_.Finish(ToGrpc(status), &write_);
  }
  if (!Await(write_, timeout) || read_.pending) context_.TryCancel();
  for (const Step* step : {&write_, &read_, &call_}) Await(*step, kForEver);
}

bool BlockingStream::Cancelled() {
  // Whoever has the lock takes the event that would tell.
  if (const std::unique_lock lock(taking_events_, std::try_to_lock); lock) {
    TakeEvent(Clock::time_point());
  }
  return !call_.pending;
}

bool BlockingStream::Await(const Step& step, Duration timeout) {
  const Clock::time_point deadline = Clock::now() + timeout;
  const std::lock_guard lock(taking_events_);
  while (step.pending && TakeEvent(deadline)) {
  }
  return !step.pending;
}

bool BlockingStream::TakeEvent(Clock::time_point deadline) {
  void* tag = nullptr;
  bool ok = false;
  if (events_.AsyncNext(&tag, &ok, deadline) != events_.GOT_EVENT) return false;
  Step& step = *static_cast<Step*>(tag);
  step.ok = ok;
  step.pending = false;
  return true;
}

grpc::ByteBuffer ToBytes(const google::protobuf::Message& message,
                         size_t size) {
  const grpc::Slice slice(size);
  std::ignore = message.SerializeWithCachedSizesToArray(
      const_cast<uint8_t*>(slice.begin()));
  return {&slice, 1};
}

}  // namespace pith
