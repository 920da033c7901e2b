#include "server/http/server.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace pith::http {

using namespace std::chrono_literals;

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    Options options, const Dispatcher& dispatcher) {
  for (const Address& address : options.addresses) {
    options.allowed.hosts.push_back(address.host);
  }
  std::unique_ptr<Server> server(new Server(std::move(options), dispatcher));
  for (Address& address : server->options_.addresses) {
    PITH_RETURN_IF_ERROR(server->Listen(address));
  }
  for (const os::Socket& listener : server->listeners_) {
    server->acceptors_.emplace_back(
        [&self = *server, &listener](const std::stop_token& stop) {
          self.Accept(listener, stop);
        });
  }
  return server;
}

Server::Server(Options options, const Dispatcher& dispatcher)
    : options_(std::move(options)),
      limits_(dispatcher.limits()),
      site_(dispatcher, options_.allowed) {}

Server::~Server() {
  StopAccepting();
  std::unique_lock lock(mutex_);
  for (const Channel& channel : channels_) channel.socket().Shutdown();
  closed_.wait(lock, [this] { return channels_.empty(); });
}

void Server::StopAccepting() {
  site_.RefuseCalls();
  for (std::jthread& acceptor : acceptors_) acceptor.request_stop();
  for (const os::Socket& listener : listeners_) listener.Shutdown();
  acceptors_.clear();
}

absl::Status Server::Listen(Address& address) {
  PITH_RETURN_IF_ERROR(CheckSocketIsFree(address));
  std::vector<os::Socket> sockets =
      address.socket_path.empty() ? os::ListenOnPort(address.host, address.port)
                                  : os::ListenOnPath(address.socket_path);
  if (sockets.empty()) return CannotListen(address);
  address.port = sockets.front().port();
  std::ranges::move(sockets, std::back_inserter(listeners_));
  return absl::OkStatus();
}

void Server::Accept(const os::Socket& listener, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (!listener.Await(os::Socket::Event::kReadable, 1h)) continue;
    if (std::optional<os::Socket> socket = listener.Accept()) {
      Open(*std::move(socket));
    } else {
      std::this_thread::sleep_for(10ms);  // Out of descriptors, perhaps.
    }
  }
}

void Server::Open(os::Socket socket) {
  std::unique_lock lock(mutex_);
  if (!MakeRoom(lock)) return;
  const auto channel =
      channels_.emplace(channels_.end(), std::move(socket),
                        options_.tls ? options_.tls().get() : nullptr);
  try {
    std::thread(&Server::Converse, this, channel).detach();
  } catch (const std::system_error&) {
    channels_.erase(channel);  // The system has no more threads.
  }
}

// At the limit, the peer that has kept its connection waiting the longest loses
// it. Idle and slow ones thus cannot lock anybody out.
bool Server::MakeRoom(std::unique_lock<std::mutex>& lock) {
  const auto has_room = [this] {
    return std::ssize(channels_) < limits_.http_connections;
  };
  for (int attempt = 0; attempt < 10 && !has_room(); ++attempt) {
    const Channel& slowest =
        *std::ranges::min_element(channels_, {}, &Channel::stalled_since);
    if (slowest.stalled_since() <= Clock::now()) slowest.socket().Shutdown();
    closed_.wait_for(lock, 100ms, has_room);
  }
  return has_room();
}

void Server::Converse(std::list<Channel>::iterator channel) {
  try {
    Connection connection(*channel, limits_);
    while (connection.NextRequest()) site_.Serve(connection);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    // Closing the connection is all that can be done without memory.
  }
  const std::lock_guard lock(mutex_);
  channels_.erase(channel);
  closed_.notify_all();
}

}  // namespace pith::http
