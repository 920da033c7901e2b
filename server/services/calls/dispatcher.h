// The path of every call, on any transport: access control, limits, admission,
// its handler, and the record of it all.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "server/services/calls/exchange.h"
#include "server/services/calls/routes.h"
#include "server/services/limits.h"

namespace pith {

// What is known of a call once it is over.
struct CallRecord {
  struct Summaries {
    std::string method;
    std::string model;
    int count;
  };

  const Route& route;
  const Caller& caller;
  absl::Status status;
  // Until its last response was ready.
  std::chrono::duration<double> duration;
  size_t received_bytes = 0;
  size_t sent_bytes = 0;
  size_t memory_bytes = 0;  // That its work was estimated to need.
  std::vector<Summaries> summaries;
};

// Both are called on each call's own thread.
struct CallHooks {
  // Asked again for each message of a stream, so that revoking ends it.
  std::function<absl::Status(const Caller&, const Route&)> authorize =
      [](const Caller&, const Route&) { return absl::OkStatus(); };
  std::function<void(const CallRecord&)> observe = [](const CallRecord&) {};
};

// Thread-safe.
class Dispatcher {
 public:
  explicit Dispatcher(Host& host, CallHooks hooks = {});

  const std::vector<Route>& routes() const { return routes_.all(); }
  const Limits& limits() const;

  // Runs the call on this thread, up to and with Exchange::Finish.
  void Serve(const Route& route, Exchange& exchange) const;

 private:
  Host& host_;
  const CallHooks hooks_;
  Routes routes_;
};

// For transports, which may learn of these before the Dispatcher does.
absl::Status MessageTooLarge(const Limits& limits);
absl::Status TooManyFields(const Limits& limits);

}  // namespace pith
