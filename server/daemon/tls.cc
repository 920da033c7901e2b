#include "server/daemon/tls.h"

#include <fmt/format.h>
#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "server/daemon/secret_file.h"

namespace pith {
namespace {

// gRPC would report a bad file only at each handshake, and to its own log.
absl::Status Check(const TlsFiles& files) {
  const auto fault = [](std::string_view flag,
                        const std::filesystem::path& path,
                        std::string_view wanted) {
    const char* reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return absl::InvalidArgumentError(fmt::format(
        "cannot use {} {} ({}); give {}", flag, Quote(path.string()),
        reason == nullptr ? "unusable" : reason, wanted));
  };
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> owner(
      SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* tls = owner.get();
  SSL_CTX_set_default_passwd_cb(tls, [](char*, int, int, void*) { return 0; });
  if (!SSL_CTX_use_certificate_chain_file(tls, files.certificate.c_str())) {
    return fault("--tls-cert", files.certificate, "a certificate chain in PEM");
  }
  if (!SSL_CTX_use_PrivateKey_file(tls, files.key.c_str(), SSL_FILETYPE_PEM) ||
      !SSL_CTX_check_private_key(tls)) {
    return fault("--tls-key", files.key,
                 "the key of --tls-cert, in PEM and without a passphrase");
  }
  if (!files.client_ca.empty() &&
      !SSL_CTX_load_verify_file(tls, files.client_ca.c_str())) {
    return fault("--tls-client-ca", files.client_ca, "certificates in PEM");
  }
  return absl::OkStatus();
}

}  // namespace

// gRPC's C++ credentials are fixed, or else poll their files. Its C API asks
// before each handshake.
class Certificates::Credentials final : public grpc::ServerCredentials {
 public:
  explicit Credentials(const Certificates& certificates)
      : certificates_(certificates) {}

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}

 private:
  int AddPortToServer(const std::string& address,
                      grpc_server* server) override {
    const auto clients =
        certificates_.current_.load()->client_ca.empty()
            ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
            : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
    grpc_server_credentials* credentials =
        grpc_ssl_server_credentials_create_with_options(
            grpc_ssl_server_credentials_create_options_using_config_fetcher(
                clients, Fetch, this));
    const int port =
        grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return port;
  }

  static grpc_ssl_certificate_config_reload_status Fetch(
      void* credentials, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<Credentials*>(credentials);
    const std::shared_ptr<const Pem> pem = self.certificates_.current_.load();
    if (self.in_use_.exchange(pem) == pem) {
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    }
    const grpc_ssl_pem_key_cert_pair pair{pem->key.c_str(),
                                          pem->certificate.c_str()};
    // gRPC insists on authorities here even where it asks no client for proof.
    const std::string& authorities =
        pem->client_ca.empty() ? pem->certificate : pem->client_ca;
    *config = grpc_ssl_server_certificate_config_create(authorities.c_str(),
                                                        &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const Certificates& certificates_;
  std::atomic<std::shared_ptr<const Pem>> in_use_;
};

absl::Status Certificates::Load(const TlsFiles& files) {
  auto pem = std::make_shared<Pem>();
  PITH_ASSIGN_OR_RETURN(pem->certificate,
                        ReadSecretFile("--tls-cert", files.certificate));
  PITH_ASSIGN_OR_RETURN(pem->key, ReadSecretFile("--tls-key", files.key));
  if (!files.client_ca.empty()) {
    PITH_ASSIGN_OR_RETURN(pem->client_ca,
                          ReadSecretFile("--tls-client-ca", files.client_ca));
  }
  PITH_RETURN_IF_ERROR(Check(files));
  current_ = std::move(pem);
  return absl::OkStatus();
}

std::shared_ptr<grpc::ServerCredentials> Certificates::NewCredentials() const {
  return std::make_shared<Credentials>(*this);
}

}  // namespace pith
