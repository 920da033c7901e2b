// Prometheus metrics, over HTTP at /metrics.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "server/daemon/address.h"
#include "server/grpc/server.h"

namespace pith {

class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Thread-safe.
  void Count(const CallRecord& call);

  // Serves the metrics, with the server's load, for as long as the result
  // lives. Sets `port` to the one that was bound.
  absl::StatusOr<std::shared_ptr<void>> Expose(const Address& address,
                                               const Server& server, int& port);

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace pith
