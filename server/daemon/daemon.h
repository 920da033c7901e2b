// pithd's life: start, reload, stop.
#pragma once

#include <memory>

#include <absl/status/status.h>

#include "server/daemon/access.h"
#include "server/daemon/flags.h"
#include "server/daemon/metrics.h"
#include "server/grpc/server.h"
#include "server/http/server.h"
#include "server/services/calls/dispatcher.h"
#include "server/services/host.h"

namespace pith {

class Daemon {
 public:
  explicit Daemon(Flags flags);
  ~Daemon();

  // Returns once it serves. A store that does not open is no failure, since
  // summaries by the built-in models need none.
  absl::Status Start();

  // Reads the certificates, the tokens and the folder of models again, and logs
  // what does not load.
  void Reload();

  // Fails health checks, lingers, and drains the open calls.
  void Stop();

 private:
  absl::Status LoadModels();
  absl::Status StartGrpc();
  absl::Status StartHttp();
  absl::Status StartProbes();
  absl::Status ExposeMetrics();
  void ResumeJobs();

  const Flags flags_;
  Access access_;
  Metrics metrics_;
  Host host_;
  const Dispatcher dispatcher_;
  std::unique_ptr<GrpcServer> grpc_;
  std::unique_ptr<http::Server> http_;
  // Without TLS, since Kubernetes' gRPC probes speak none.
  std::unique_ptr<GrpcServer> probes_;
  std::shared_ptr<void> exposition_;
};

}  // namespace pith
