// Stream sockets that never block, and their addresses.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

namespace pith::os {

class Socket {
 public:
  enum class Event { kReadable, kWritable, kClosedByPeer };

  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Socket();

  int descriptor() const { return descriptor_; }

  // Whether the event, or the socket's end, came in time.
  bool Await(Event event, std::chrono::milliseconds timeout) const;

  // Nothing if no connection waits, or none can be opened just now.
  std::optional<Socket> Accept() const;

  // Ends the connection or the listening, and wakes every Await.
  void Shutdown() const;
  // Tells the peer that nothing more will be sent.
  void EndWriting() const;

  int port() const;  // Its own. 0 for a Unix socket.
  // Such as "127.0.0.1:50412" or "[::1]:50412". Empty for a Unix socket.
  std::string PeerAddress() const;
  // For a Unix socket only.
  std::optional<uid_t> PeerUser() const;

 private:
  int descriptor_;
};

// Whether every address of the host is one of loopback.
absl::StatusOr<bool> IsLoopback(const std::string& host);

// One socket for each address of the host, all with the same port. None if the
// port cannot be had. Port 0 is any free one.
std::vector<Socket> ListenOnPort(const std::string& host, int port);

inline constexpr size_t kLongestSocketPath = 107;

// One socket, or none. Replaces a socket's file, but no other.
std::vector<Socket> ListenOnPath(const std::string& path);
bool SomeoneListensOn(const std::string& path);

}  // namespace pith::os
