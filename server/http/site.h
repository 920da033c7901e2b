// What is at each path.
#pragma once

#include <atomic>
#include <map>
#include <string>

#include "server/http/connection.h"
#include "server/http/origins.h"
#include "server/services/calls/dispatcher.h"

namespace pith::http {

// Thread-safe.
class Site {
 public:
  Site(const Dispatcher& dispatcher, AllowedNames allowed);

  // Responds to the connection's request.
  void Serve(Connection& connection) const;

  void FailHealthChecks() { healthy_ = false; }
  void RefuseCalls() { stopping_ = true; }

 private:
  // For all but a call that may go ahead.
  Response Answer(const RequestParser& request) const;

  const Dispatcher& dispatcher_;
  const AllowedNames allowed_;
  std::map<std::string, const Route*, std::less<>> routes_;  // By path.
  std::map<std::string, Response, std::less<>> documents_;
  std::atomic<bool> healthy_ = true;
  std::atomic<bool> stopping_ = false;
};

}  // namespace pith::http
