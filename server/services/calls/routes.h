// Which function serves which RPC, and who may call it.
//
// A handler is a plain function, in one of three shapes:
//
//   absl::Status GetRun(Call&, const v1::GetRunRequest&, v1::GetRunResponse&);
//   absl::Status Watch(Call&, const v1::WatchRequest&, Writer<v1::Event>&);
//   absl::Status Import(Call&, Reader<v1::ImportRequest>&, v1::Imported&);
//
// Every RPC has a request message of its own, so `routes.Add(GetRun)` says all.
// There is no other way to serve one, so none escapes access control, the
// limits, the metrics or the log.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include <google/protobuf/arena.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "engine/status.h"
#include "proto/rpc_of.h"
#include "server/services/calls/call.h"
#include "server/services/calls/policy.h"

namespace pith {

struct Route {
  const google::protobuf::MethodDescriptor& rpc() const {
    return RpcOf(*request);
  }

  const google::protobuf::Message* request;  // An empty one.
  Policy policy;
  bool reads_stream;
  std::function<absl::Status(Call&)> serve;
};

class Routes {
 public:
  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, const Request&, Response&),
           Policy policy = {}) {
    Put<Request>(policy, /*reads_stream=*/false, [handler](Call& call) {
      google::protobuf::Arena arena;
      const LentMessages lent = call.lent();
      auto& request = LentOrNew<Request>(lent.request, arena);
      auto& response = LentOrNew<Response>(lent.response, arena);
      PITH_RETURN_IF_ERROR(ReadSole(call, request));
      PITH_RETURN_IF_ERROR(handler(call, request, response));
      return call.Write(response, /*last=*/true);
    });
  }

  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, const Request&, Writer<Response>&),
           Policy policy = {}) {
    Put<Request>(policy, /*reads_stream=*/false, [handler](Call& call) {
      Request request;
      PITH_RETURN_IF_ERROR(ReadSole(call, request));
      Writer<Response> writer(call);
      return handler(call, request, writer);
    });
  }

  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, Reader<Request>&, Response&),
           Policy policy = {}) {
    Put<Request>(policy, /*reads_stream=*/true, [handler](Call& call) {
      Reader<Request> reader(call);
      Response response;
      PITH_RETURN_IF_ERROR(handler(call, reader, response));
      return call.Write(response, /*last=*/true);
    });
  }

  const std::vector<Route>& all() const { return routes_; }

 private:
  template <class Request>
  void Put(Policy policy, bool reads_stream,
           std::function<absl::Status(Call&)> serve) {
    routes_.push_back(
        {&Request::default_instance(), policy, reads_stream, std::move(serve)});
  }

  template <class Type>
  static Type& LentOrNew(Call::Message* lent, google::protobuf::Arena& arena) {
    return lent != nullptr ? static_cast<Type&>(*lent)
                           : *Type::default_instance().New(&arena);
  }

  static absl::Status ReadSole(Call& call, Call::Message& request) {
    PITH_ASSIGN_OR_RETURN(const bool came, call.Read(request));
    return came ? absl::OkStatus()
                : absl::CancelledError("the call ended before its request");
  }

  std::vector<Route> routes_;
};

// Each is defined in its service's file.
void AddSummaryRoutes(Routes& routes);
void AddModelRoutes(Routes& routes);
void AddCorpusRoutes(Routes& routes);
void AddEvaluationRoutes(Routes& routes);
void AddJobRoutes(Routes& routes);
void AddAdminRoutes(Routes& routes);

}  // namespace pith
