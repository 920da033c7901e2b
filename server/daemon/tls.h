// Certificates that can be replaced while the daemon runs.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <string>

#include <absl/status/status.h>

namespace grpc {
class ServerCredentials;
}

namespace pith {

struct TlsFiles {
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::filesystem::path client_ca;  // If set, clients need a certificate.
};

// Thread-safe.
class Certificates {
 public:
  // New connections get what the files now hold; open ones keep theirs. A
  // failure changes nothing.
  absl::Status Load(const TlsFiles& files);

  // For one address, after Load. Both must outlive the server.
  std::shared_ptr<grpc::ServerCredentials> NewCredentials() const;

 private:
  class Credentials;
  struct Pem {
    std::string certificate;
    std::string key;
    std::string client_ca;
  };

  std::atomic<std::shared_ptr<const Pem>> current_;
};

}  // namespace pith
