#include "client/request_stream.h"

#include <absl/cleanup/cleanup.h>
#include <google/protobuf/message.h>

#include "client/failure.h"

namespace pith::client {

RequestStream::RequestStream(const Connection& connection,
                             const Message& request_type, Message& response)
    : call_(std::async(std::launch::async, [&, this] {
        const absl::Cleanup over = [this] { Enter(State::kOver); };
        connection.Call(
            {request_type, [this] { return TakeRequest(); }, response});
      })) {}

RequestStream::~RequestStream() {
  Enter(State::kAbandoned);
  call_.wait();
}

void RequestStream::Write(const Message& request) {
  std::unique_ptr<Message> copy(request.New());
  copy->CopyFrom(request);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !offered_ || state_ == State::kOver; });
  if (state_ == State::kOver) return call_.get();
  offered_ = std::move(copy);
  changed_.notify_all();
}

void RequestStream::Finish() {
  Enter(State::kFinished);
  call_.get();
}

const Message* RequestStream::TakeRequest() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return offered_ || state_ != State::kOpen; });
  if (state_ == State::kAbandoned) throw Failure("the call was abandoned");
  taken_ = std::move(offered_);
  changed_.notify_all();
  return taken_.get();
}

void RequestStream::Enter(State state) {
  const std::lock_guard lock(mutex_);
  if (state_ != State::kOver) state_ = state;
  changed_.notify_all();
}

}  // namespace pith::client
