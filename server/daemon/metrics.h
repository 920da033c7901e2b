// Prometheus metrics, over HTTP at /metrics.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "server/address.h"
#include "server/services/calls/dispatcher.h"

namespace pith {

class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Thread-safe.
  void Count(const CallRecord& call);

  // Serves the metrics, with the host's load, for as long as the result
  // lives. Sets the address's port to the one that was bound.
  absl::StatusOr<std::shared_ptr<void>> Expose(Address& address, Host& host);

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace pith
