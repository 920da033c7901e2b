// Certificates that can be replaced while the daemon runs.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <absl/status/status.h>

struct ssl_ctx_st;  // OpenSSL's SSL_CTX.

namespace grpc {
class ServerCredentials;
}

namespace pith {

class Caller;

struct TlsFiles {
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::filesystem::path client_ca;  // If set, clients need a certificate.
};

// Load must have succeeded before any other use. Thread-safe, but Load and
// NewCredentials are for one thread.
class Certificates {
 public:
  // New connections get what the files now hold. If the certificate or its key
  // is unusable, the last good pair stays. If the authorities are, no client is
  // trusted.
  absl::Status Load(const TlsFiles& files);

  // For one gRPC address. This object must outlive the server.
  std::shared_ptr<grpc::ServerCredentials> NewCredentials() const;
  // For one HTTP connection.
  std::shared_ptr<ssl_ctx_st> Context() const;

  // Whether the present authorities vouch for a caller that passed a handshake,
  // perhaps under earlier ones.
  bool StillTrusts(const Caller& caller) const;

 private:
  struct Loaded;
  struct Fetcher;

  std::shared_ptr<const Loaded> current() const;

  mutable std::mutex mutex_;
  std::shared_ptr<const Loaded> current_;
  mutable std::map<std::string, bool> verdicts_;  // By a caller's certificate.
  mutable std::vector<std::shared_ptr<Fetcher>> fetchers_;
};

}  // namespace pith
