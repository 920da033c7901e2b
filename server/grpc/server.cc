#include "server/grpc/server.h"

#include <cstdlib>
#include <future>
#include <list>
#include <map>
#include <stdexcept>
#include <utility>

#include <absl/synchronization/mutex.h>
#include <grpc/grpc.h>
#include <grpcpp/channel.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/method_handler.h>

#include "server/grpc/arrivals.h"
#include "server/grpc/grpc_call.h"
#include "server/heap.h"
#include "server/services/calls/admission.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"

namespace pith {
namespace {

using google::protobuf::MethodDescriptor;

// With gRPC's default of 2, busy threads are created and ended for each call.
constexpr int kMostPollers = 16;

// For the last responses to leave once their calls are over.
constexpr std::chrono::milliseconds kFlushTime(250);

std::filesystem::path StorePath(const ServerOptions& options) {
  if (options.replica) return {};
  if (!options.db.empty()) return options.db;
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
  };
  std::filesystem::path data = variable("XDG_DATA_HOME");
  if (!data.is_absolute()) data = variable("HOME") / ".local/share";
  return data / "pith/pith.db";
}

void TuneProcess() {
  PreferHugePages();
  // Debian's Abseil checks for deadlocks, under one lock for the whole process,
  // each time that gRPC takes a mutex.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Never undone: gRPC sleeps for milliseconds to end its threads, which the
  // end of the process does at once.
  grpc_init();
}

Routes AllRoutes() {
  Routes routes;
  AddSummaryRoutes(routes);
  AddModelRoutes(routes);
  AddCorpusRoutes(routes);
  AddJobRoutes(routes);
  AddEvaluationRoutes(routes);
  AddAdminRoutes(routes);
  return routes;
}

const MethodDescriptor& RpcOf(const Route& route) {
  const google::protobuf::FileDescriptor& file = *route.request->file();
  for (int s = 0; s < file.service_count(); ++s) {
    for (int m = 0; m < file.service(s)->method_count(); ++m) {
      const MethodDescriptor& rpc = *file.service(s)->method(m);
      if (rpc.input_type() == route.request) return rpc;
    }
  }
  throw std::logic_error("no RPC takes " + route.request->full_name());
}

// Does for routes what the constructor of a generated service does.
class RoutedService final : public grpc::Service {
 public:
  void Add(const Endpoint& endpoint) {
    using grpc::ByteBuffer;
    const std::string& path = paths_.emplace_back(
        "/" + endpoint.rpc.service()->full_name() + "/" + endpoint.rpc.name());
    AddMethod(new grpc::internal::RpcServiceMethod(
        path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING,
        new grpc::internal::BidiStreamingHandler<Service, ByteBuffer,
                                                 ByteBuffer>(
            [endpoint](Service*, grpc::ServerContext* context,
                       ByteStream* stream) {
              return ServeCall(endpoint, *context, *stream);
            },
            this)));
  }

 private:
  std::list<std::string> paths_;  // gRPC keeps pointers to them.
};

}  // namespace

Server::Server(ServerOptions options)
    : options_(std::move(options)),
      host_(std::make_unique<Host>(HostOptions{.db = StorePath(options_),
                                               .limits = options_.limits,
                                               .daemon = options_.daemon})),
      admission_(std::make_unique<Admission>(options_.limits)),
      arrivals_(std::make_unique<Arrivals>(options_.limits, HeapBytes)) {
  TuneProcess();
  std::map<std::string, std::unique_ptr<RoutedService>> services;
  for (const Routes routes = AllRoutes(); const Route& route : routes.all()) {
    const MethodDescriptor& rpc = RpcOf(route);
    auto& service = services[rpc.service()->full_name()];
    if (!service) service = std::make_unique<RoutedService>();
    service->Add({route, rpc, options_, *host_, *admission_, *arrivals_});
  }

  grpc::ServerBuilder builder;
  builder.SetMaxReceiveMessageSize(-1);  // ServeCall has the limit.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kMostPollers);
  for (auto& [name, service] : services) {
    builder.RegisterService(service.get());
    services_.push_back(std::move(service));
  }
  options_.prepare(*host_, builder);
  server_ = builder.BuildAndStart();
  if (auto* health = server_ ? server_->GetHealthCheckService() : nullptr) {
    for (const auto& [name, _] : services) health->SetServingStatus(name, true);
  }
}

Server::~Server() {
  if (!server_) return;
  host_->jobs().Stop();
  server_->Shutdown(std::chrono::system_clock::now());
}

std::shared_ptr<grpc::Channel> Server::InProcessChannel() {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  return server_->InProcessChannel(arguments);
}

void Server::FailHealthChecks() {
  if (auto* health = server_->GetHealthCheckService()) health->Shutdown();
}

void Server::Stop(std::chrono::milliseconds grace) {
  host_->jobs().Stop();
  // Shutdown alone would wait out the grace for idle connections and for
  // callers that watch the health service.
  const auto shutdown =
      std::async(std::launch::async, [this] { server_->Shutdown(); });
  admission_->WaitUntilIdle(std::chrono::steady_clock::now() + grace);
  while (shutdown.wait_for(kFlushTime) == std::future_status::timeout) {
    grpc_server_cancel_all_calls(server_->c_server());
  }
}

}  // namespace pith
