// Calls to the services, each in one line:
//   Call(session, &v1::SummaryService::Stub::Summarize, request)
// The stub's method names the call and gives its types. It is not run.
#pragma once

#include <memory>

#include <grpcpp/support/sync_stream.h>

#include "client/failure.h"
#include "client/request_stream.h"
#include "client/session.h"

namespace pith::client {

// Gives `request` once.
inline auto Once(const Message& request) {
  return [next = &request]() mutable { return std::exchange(next, nullptr); };
}

template <class Stub, class Request, class Response>
using Unary = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&,
                                     Response*);

template <class Stub, class Request, class Response>
Response Call(const Session& session, Unary<Stub, Request, Response>,
              const Request& request) {
  Response response;
  session.connection().Call({request, Once(request), response});
  return response;
}

// Waits for a random time, longer with each attempt from 0. False, at once,
// after about half a minute of them.
bool BackOff(int attempt);

// For calls that store nothing: tries again while the daemon is overloaded.
template <class Stub, class Request, class Response>
Response CallPatiently(const Session& session,
                       Unary<Stub, Request, Response> method,
                       const Request& request) {
  for (int attempt = 0;; ++attempt) {
    try {
      return Call(session, method, request);
    } catch (const Overload&) {
      if (!BackOff(attempt)) throw;
    }
  }
}

// Hands each page of a list to `take`.
template <class Stub, class Request, class Response, class Take>
void ForEachPage(const Session& session, Unary<Stub, Request, Response> method,
                 Request request, Take take) {
  do {
    const Response page = Call(session, method, request);
    take(page);
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
}

// A whole list, as one page.
template <class Stub, class Request, class Response>
Response AllPages(const Session& session, Unary<Stub, Request, Response> method,
                  const Request& request) {
  Response all;
  ForEachPage(session, method, request,
              [&](const Response& page) { all.MergeFrom(page); });
  all.clear_next_page_token();
  return all;
}

template <class Stub, class Request, class Response>
using ServerStream = std::unique_ptr<grpc::ClientReader<Response>> (Stub::*)(
    grpc::ClientContext*, const Request&);

// Hands each message of a server's stream to `take`.
template <class Stub, class Request, class Response, class Take>
void ForEachMessage(const Session& session,
                    ServerStream<Stub, Request, Response>,
                    const Request& request, Take take) {
  Response message;
  session.connection().Call({request, Once(request), message, [&] {
                               take(message);
                               return true;
                             }});
}

// The first message of a server's stream, or an empty one.
template <class Stub, class Request, class Response>
Response FirstMessage(const Session& session,
                      ServerStream<Stub, Request, Response>,
                      const Request& request) {
  Response message;
  session.connection().Call(
      {request, Once(request), message, [] { return false; }});
  return message;
}

// A call with many requests. It is cancelled unless it is finished.
template <class Request, class Response>
class ClientStream {
 public:
  template <class Stub>
  ClientStream(const Session& session,
               std::unique_ptr<grpc::ClientWriter<Request>> (Stub::*)(
                   grpc::ClientContext*, Response*))
      : stream_(session.connection(), Request::default_instance(), response_) {}

  // Throws if the call has failed, as does Finish.
  void Write(const Request& request) { stream_.Write(request); }

  Response Finish() {
    stream_.Finish();
    return std::move(response_);
  }

 private:
  Response response_;
  RequestStream stream_;
};

}  // namespace pith::client
