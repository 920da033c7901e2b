// Lets a caller push the requests that a Connection pulls: the call runs on a
// thread of its own. See ClientStream.
#pragma once

#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>

#include "client/connection.h"

namespace pith::client {

class RequestStream {
 public:
  RequestStream(const Connection& connection, const Message& request_type,
                Message& response);
  ~RequestStream();

  // Waits until the call has taken the request before this one.
  void Write(const Message& request);
  void Finish();

 private:
  enum class State { kOpen, kFinished, kAbandoned, kOver };

  const Message* TakeRequest();
  void Enter(State state);

  std::mutex mutex_;
  std::condition_variable changed_;
  State state_ = State::kOpen;
  std::unique_ptr<Message> offered_;
  std::unique_ptr<Message> taken_;
  std::shared_future<void> call_;
};

}  // namespace pith::client
