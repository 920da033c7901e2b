// What every command is given: a way to the services, and the global flags.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace grpc {
class Channel;
class ClientContext;
class Status;
}  // namespace grpc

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
  int batches() const { return server_.empty() ? 2 * threads_ - 1 : threads_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // The context for one call, with the user's token.
  std::unique_ptr<grpc::ClientContext> NewContext() const;

  // Unless a call went well, throws a Failure with its code.
  void Check(const grpc::Status& status) const;

 private:
  bool json_;
  int threads_;
  std::string server_;
  std::string token_;
  std::shared_ptr<void> services_;  // Those in this process, if any.
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace pith::client
