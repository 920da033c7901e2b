// pithd's life: start, reload, stop.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <absl/status/status.h>

#include "server/daemon/flags.h"
#include "server/daemon/listeners.h"
#include "server/daemon/metrics.h"
#include "server/daemon/tls.h"
#include "server/daemon/tokens.h"
#include "server/grpc/server.h"

namespace pith {

class Daemon {
 public:
  explicit Daemon(Flags flags) : flags_(std::move(flags)) {}

  // Returns once it serves. A store that does not open is no failure, since
  // summaries by the built-in models need none.
  absl::Status Start();

  // Reads the certificates, the tokens and the folder of models again. What
  // does not load stays as it was, and is logged.
  void Reload();

  // Fails health checks, lingers, and drains the open calls.
  void Stop();

 private:
  absl::Status LoadCertificates();
  absl::Status LoadTokens();
  absl::Status LoadModels(Host& host) const;
  absl::Status StartServer();
  absl::Status ExposeMetrics();
  void ResumeJobs();

  const Flags flags_;
  Certificates certificates_;
  Tokens tokens_;
  Metrics metrics_;
  std::vector<Listener> listeners_;
  std::optional<Server> server_;
  std::optional<ProbeServer> probe_server_;
  std::shared_ptr<void> exposition_;
};

}  // namespace pith
