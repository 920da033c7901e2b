// All the services, running: inside pithd, or inside the pith command.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

#include "server/services/calls/role.h"
#include "server/services/limits.h"

namespace grpc {
class Channel;
class Server;
class ServerBuilder;
class Service;
}  // namespace grpc

namespace pith {

class Admission;
class Arrivals;
class Host;

// What is known of a call once it is over.
struct CallRecord {
  struct Summaries {
    std::string method;
    std::string model;
    int count;
  };

  std::string_view rpc;  // "pith.v1.SummaryService.Summarize"
  bool computes;
  absl::Status status;
  std::chrono::duration<double> duration;
  size_t received_bytes = 0;
  size_t sent_bytes = 0;
  std::vector<Summaries> summaries;
  std::function<std::string()> peer;
};

struct ServerOptions {
  std::filesystem::path db;  // If empty, the default store.
  bool replica = false;      // Whether to do without a store.
  bool daemon = false;       // Whether jobs may outlive their calls.
  Limits limits;

  // The role of a bearer token, if it has one. A call without a token has the
  // empty one.
  std::function<std::optional<Role>(std::string_view token)> authenticate =
      [](std::string_view) { return Role::kManage; };
  // Called on each call's own thread.
  std::function<void(const CallRecord&)> observe = [](const CallRecord&) {};
  // Called once, before any call can come. May add ports to listen on.
  std::function<void(Host&, grpc::ServerBuilder&)> prepare =
      [](Host&, grpc::ServerBuilder&) {};
};

// Starting touches neither the store nor, unless told to listen, the network.
class Server {
 public:
  // If a port could not be bound, the server may only be destroyed.
  explicit Server(ServerOptions options);
  ~Server();

  // Has no limit on the size of responses.
  std::shared_ptr<grpc::Channel> InProcessChannel();

  // Makes grpc.health.v1, where it is enabled, answer NOT_SERVING for good.
  void FailHealthChecks();

  // Takes no more calls, leaves jobs for the next start, and gives the open
  // calls this long to finish before it cancels them.
  void Stop(std::chrono::milliseconds grace);

  Host& host() const { return *host_; }
  const Admission& admission() const { return *admission_; }

 private:
  const ServerOptions options_;
  const std::unique_ptr<Host> host_;
  const std::unique_ptr<Admission> admission_;
  const std::unique_ptr<Arrivals> arrivals_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace pith
