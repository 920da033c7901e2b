// The daemon's ports: which are allowed, and how connections to them behave.
#pragma once

#include <memory>
#include <vector>

#include <absl/status/statusor.h>

#include "server/daemon/address.h"
#include "server/daemon/flags.h"
#include "server/daemon/tls.h"

namespace grpc {
class Server;
class ServerBuilder;
class ServerCredentials;
}  // namespace grpc

namespace pith {

struct Listener {
  Address address;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  int port = 0;  // Set once the server has started. 0 if it was not bound.
};

// Refuses an address that would let strangers in.
absl::StatusOr<std::vector<Listener>> MakeListeners(
    const Flags& flags, const Certificates& certificates);

// Adds the ports, the health service, and the limits on connections.
void Listen(std::vector<Listener>& listeners, const Flags& flags,
            grpc::ServerBuilder& builder);

absl::Status CannotListen(const Address& address);

// Answers health checks, and nothing else, without TLS: Kubernetes' gRPC probes
// speak none.
class ProbeServer {
 public:
  static absl::StatusOr<ProbeServer> Start(const std::string& text);

  // With the port that was bound.
  const std::string& address() const { return address_; }
  void FailHealthChecks();

 private:
  std::string address_;
  std::shared_ptr<grpc::Server> server_;
};

}  // namespace pith
