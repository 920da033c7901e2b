// What every command is given: a way to the services, and the global flags.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/connection.h"

namespace pith::client {

struct SessionOptions {
  bool json = false;
  std::string server;  // If empty, the services run in this process.
  std::string db;      // If empty, the default store.
  std::optional<int> threads;
  bool tls = false;  // Implied by any of the three files below.
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  std::string token_file;
  bool plaintext = false;
};

class Session {
 public:
  // Makes no call: a daemon that is not there fails the first one.
  explicit Session(const SessionOptions& options);

  bool json() const { return json_; }
  // How many batches to keep under way. In this process they outnumber the
  // workers, so that no core idles while a call changes hands.
  int batches() const { return embedded_ ? 2 * threads_ - 1 : threads_; }
  const Connection& connection() const { return *connection_; }

 private:
  bool json_;
  bool embedded_;
  int threads_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace pith::client
