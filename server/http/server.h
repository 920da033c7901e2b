// The HTTP transport: ports, and a thread for each connection.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <absl/status/statusor.h>

#include "server/address.h"
#include "server/http/channel.h"
#include "server/http/site.h"

namespace pith::http {

struct Options {
  std::vector<Address> addresses;
  // Gives the context for a new connection. If unset, there is no TLS.
  std::function<std::shared_ptr<ssl_ctx_st>()> tls;
  AllowedNames allowed;
};

class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      Options options, const Dispatcher& dispatcher);

  // Closes every connection, and waits for the ends of their calls.
  ~Server();

  // With the ports that were bound.
  const std::vector<Address>& addresses() const { return options_.addresses; }

  void FailHealthChecks() { site_.FailHealthChecks(); }

  // Takes no more calls. The open ones go on.
  void StopAccepting();

 private:
  Server(Options options, const Dispatcher& dispatcher);

  absl::Status Listen(Address& address);
  void Accept(const os::Socket& listener, const std::stop_token& stop);
  void Open(os::Socket socket);
  bool MakeRoom(std::unique_lock<std::mutex>& lock);
  void Converse(std::list<Channel>::iterator channel);

  Options options_;
  const Limits& limits_;
  Site site_;

  std::mutex mutex_;
  std::condition_variable closed_;
  std::list<Channel> channels_;
  std::list<os::Socket> listeners_;
  std::vector<std::jthread> acceptors_;
};

}  // namespace pith::http
