// Calls to the services, each in one line:
//   Call(session, &v1::SummaryService::Stub::Summarize, request)
#pragma once

#include <memory>

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/sync_stream.h>

#include "client/remote.h"
#include "client/session.h"

namespace pith::client {

template <class Stub, class Request, class Response>
using Unary = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&,
                                     Response*);

template <class Stub, class Request, class Response>
Response Call(const Session& session, Unary<Stub, Request, Response> method,
              const Request& request) {
  Stub stub(session.channel());
  Response response;
  session.Check((stub.*method)(session.NewContext().get(), request, &response));
  return response;
}

// For calls that store nothing: tries again while the daemon is overloaded.
template <class Stub, class Request, class Response>
Response CallPatiently(const Session& session,
                       Unary<Stub, Request, Response> method,
                       const Request& request) {
  for (int attempt = 0;; ++attempt) {
    try {
      return Call(session, method, request);
    } catch (const Failure& failure) {
      if (!BackOff(failure, attempt)) throw;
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
                    ServerStream<Stub, Request, Response> method,
                    const Request& request, Take take) {
  Stub stub(session.channel());
  const auto context = session.NewContext();  // Its end cancels the call.
  const auto stream = (stub.*method)(context.get(), request);
  for (Response message; stream->Read(&message);) take(message);
  session.Check(stream->Finish());
}

}  // namespace pith::client
