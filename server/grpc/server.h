// The gRPC transport: ports, threads, health checks and reflection.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "server/address.h"

namespace grpc {
class ServerCredentials;
}

namespace pith {

class Dispatcher;

struct GrpcOptions {
  std::vector<Address> addresses;
  // Gives those for one address. If unset, there is no TLS.
  std::function<std::shared_ptr<grpc::ServerCredentials>()> credentials;
  // After which a client must reconnect. 0 is never.
  std::chrono::seconds connection_age{};
};

class GrpcServer {
 public:
  // Without a dispatcher it has only health checks and reflection.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(
      const GrpcOptions& options, const Dispatcher* dispatcher);

  // Cancels the open calls, and waits for their ends.
  virtual ~GrpcServer() = default;

  // With the ports that were bound.
  virtual const std::vector<Address>& addresses() const = 0;

  // Makes grpc.health.v1 answer NOT_SERVING for good.
  virtual void FailHealthChecks() = 0;

  // Takes no more calls. The open ones go on.
  virtual void StopAccepting() = 0;
};

}  // namespace pith
