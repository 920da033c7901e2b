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

#include "engine/status.h"
#include "server/services/calls/call.h"
#include "server/services/calls/role.h"

namespace pith {

struct Policy {
  Role role = Role::kManage;
  // Whether the handler computes on its own thread, and so queues for a worker.
  // Not for one that waits on the store or on a job.
  bool computes = false;
};

struct Route {
  const google::protobuf::Descriptor* request;
  Policy policy;
  std::function<absl::Status(Call&)> serve;
};

class Routes {
 public:
  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, const Request&, Response&),
           Policy policy = {}) {
    Put<Request>(policy, [handler](Call& call) {
      Arena arena;
      auto& request = *Arena::CreateMessage<Request>(&arena);
      auto& response = *Arena::CreateMessage<Response>(&arena);
      PITH_RETURN_IF_ERROR(ReadSole(call, request));
      PITH_RETURN_IF_ERROR(handler(call, request, response));
      return call.Write(response, /*last=*/true);
    });
  }

  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, const Request&, Writer<Response>&)) {
    Put<Request>({}, [handler](Call& call) {
      Request request;
      PITH_RETURN_IF_ERROR(ReadSole(call, request));
      Writer<Response> writer(call);
      return handler(call, request, writer);
    });
  }

  template <class Request, class Response>
  void Add(absl::Status (*handler)(Call&, Reader<Request>&, Response&)) {
    Put<Request>({}, [handler](Call& call) {
      Reader<Request> reader(call);
      Response response;
      PITH_RETURN_IF_ERROR(handler(call, reader, response));
      return call.Write(response, /*last=*/true);
    });
  }

  const std::vector<Route>& all() const { return routes_; }

 private:
  using Arena = google::protobuf::Arena;

  template <class Request>
  void Put(Policy policy, std::function<absl::Status(Call&)> serve) {
    routes_.push_back({Request::descriptor(), policy, std::move(serve)});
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
