// The bytes of one connection, with or without TLS.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "os/socket.h"

struct bio_st;      // OpenSSL's BIO.
struct ssl_ctx_st;  // And its SSL_CTX.

namespace pith::http {

using Clock = std::chrono::steady_clock;

class Channel {
 public:
  // `tls` may be null. The handshake is part of the first Read.
  Channel(os::Socket socket, ssl_ctx_st* tls);

  const os::Socket& socket() const { return socket_; }
  bool encrypted() const { return encrypted_; }
  std::string PeerCertificates() const;  // In PEM, the peer's own first.

  // How many bytes came: 0 at the connection's end, and nothing if none came in
  // time.
  std::optional<size_t> Read(std::span<char> buffer,
                             Clock::time_point deadline);
  // False if the peer is gone, or does not take it all in time.
  bool Write(std::string_view bytes, Clock::time_point deadline);

  // Since when no byte has moved, or the far future unless it waits for one.
  // Safe from any thread.
  Clock::time_point stalled_since() const { return stalled_since_; }

 private:
  template <class Transfer>
  std::optional<size_t> Attempt(Transfer transfer, Clock::time_point deadline);

  const os::Socket socket_;
  const bool encrypted_;
  std::unique_ptr<bio_st, void (*)(bio_st*)> stream_;
  std::atomic<Clock::time_point> stalled_since_ = Clock::time_point::max();
};

}  // namespace pith::http
