#include "server/daemon/tls.h"

#include <ctime>

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "compat/server_credentials.h"
#include "engine/quote.h"
#include "engine/status.h"
#include "server/daemon/secret_file.h"
#include "server/services/calls/exchange.h"

namespace pith {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;
using Chain = Owned<STACK_OF(X509)>;

Owned<BIO> Reading(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), pem.size()), BIO_vfree};
}

// Empty if any of them is malformed.
Chain ParseCertificates(const std::string& pem) {
  Chain chain(sk_X509_new_null(),
              [](auto* all) { sk_X509_pop_free(all, X509_free); });
  const Owned<BIO> text = Reading(pem);
  while (X509* next = PEM_read_bio_X509(text.get(), {}, {}, {})) {
    sk_X509_push(chain.get(), next);
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    chain.reset(sk_X509_new_null());
  }
  ERR_clear_error();
  return chain;
}

absl::Status Unusable(std::string_view flag, const std::filesystem::path& path,
                      std::string_view remedy) {
  ERR_clear_error();
  return absl::InvalidArgumentError(
      fmt::format("cannot use {} {}: {}", flag, Quote(path.string()), remedy));
}

// The daemon's certificate chain and key.
struct Identity {
  std::string certificate;
  std::string key;
};

bool UseIdentity(const Identity& identity, SSL_CTX* tls) {
  const Chain chain = ParseCertificates(identity.certificate);
  const Owned<X509> own(sk_X509_shift(chain.get()), X509_free);
  const auto no_passphrase = [](char*, int, int, void*) { return 0; };
  const Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(Reading(identity.key).get(),
                                                    {}, no_passphrase, {}),
                            EVP_PKEY_free);
  return key && SSL_CTX_use_cert_and_key(tls, own.get(), key.get(), chain.get(),
                                         /*override=*/1);
}

std::shared_ptr<SSL_CTX> NewContext() {
  std::shared_ptr<SSL_CTX> tls(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(tls.get(), TLS1_2_VERSION);
  return tls;
}

// gRPC would report a bad file only at each handshake, and to its own log.
absl::StatusOr<Identity> ReadIdentity(const TlsFiles& files) {
  Identity identity;
  PITH_ASSIGN_OR_RETURN(identity.certificate,
                        ReadSecretFile("--tls-cert", files.certificate));
  PITH_ASSIGN_OR_RETURN(identity.key, ReadSecretFile("--tls-key", files.key));
  const Chain chain = ParseCertificates(identity.certificate);
  const X509* own = sk_X509_value(chain.get(), 0);
  const auto bad_certificate = [&](std::string_view remedy) {
    return Unusable("--tls-cert", files.certificate, remedy);
  };
  if (own == nullptr) return bad_certificate("give a certificate chain in PEM");
  if (X509_cmp_current_time(X509_get0_notAfter(own)) <= 0) {
    return bad_certificate("it has expired; renew it");
  }
  std::time_t soon =
      std::time(nullptr) + 300;  // Its issuer's clock may differ.
  if (X509_cmp_time(X509_get0_notBefore(own), &soon) >= 0) {
    return bad_certificate(
        "it is not valid yet; check its dates and the clock");
  }
  if (UseIdentity(identity, NewContext().get())) return identity;
  return Unusable("--tls-key", files.key,
                  "give the key of --tls-cert, in PEM and without a "
                  "passphrase; an RSA key needs 2048 bits");
}

absl::StatusOr<std::string> ReadAuthorities(const std::filesystem::path& path) {
  if (path.empty()) return "";
  PITH_ASSIGN_OR_RETURN(std::string pem,
                        ReadSecretFile("--tls-client-ca", path));
  if (sk_X509_num(ParseCertificates(pem).get()) > 0) return pem;
  return Unusable("--tls-client-ca", path, "give certificates in PEM");
}

void RequireClientCertificates(const std::string& authorities, SSL_CTX* tls) {
  const Chain all = ParseCertificates(authorities);
  for (int i = 0; i < sk_X509_num(all.get()); ++i) {
    X509* authority = sk_X509_value(all.get(), i);
    X509_STORE_add_cert(SSL_CTX_get_cert_store(tls), authority);
    SSL_CTX_add_client_CA(tls, authority);
  }
  SSL_CTX_set_verify(tls, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT,
                     {});
  const unsigned char kSessions[] = "pithd";  // Or resuming one would fail.
  SSL_CTX_set_session_id_context(tls, kSessions, sizeof(kSessions));
}

bool Verify(const std::string& pem, SSL_CTX* tls) {
  const Chain chain = ParseCertificates(pem);
  X509* own = sk_X509_value(chain.get(), 0);
  const Owned<X509_STORE_CTX> check(X509_STORE_CTX_new(), X509_STORE_CTX_free);
  return own != nullptr &&
         X509_STORE_CTX_init(check.get(), SSL_CTX_get_cert_store(tls), own,
                             chain.get()) &&
         X509_verify_cert(check.get()) == 1;
}

}  // namespace

struct Certificates::Loaded {
  Identity identity;
  std::string authorities;
  bool asks_clients;
  bool authorities_changed;  // Since the start.
  std::shared_ptr<SSL_CTX> context;
};

// gRPC's C++ credentials are fixed, or else poll their files. Its C API asks
// before each handshake.
struct Certificates::Fetcher {
  static grpc_ssl_certificate_config_reload_status Fetch(
      void* fetcher, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<Fetcher*>(fetcher);
    const std::lock_guard lock(self.certificates.mutex_);
    if (self.in_use == self.certificates.current_) {
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    }
    self.in_use = self.certificates.current_;
    const auto& [certificate, key] = self.in_use->identity;
    const grpc_ssl_pem_key_cert_pair pair{key.c_str(), certificate.c_str()};
    // gRPC insists on authorities. Where there are none, it asks no client for
    // proof, or else StillTrusts refuses them all.
    const std::string& authorities = self.in_use->authorities;
    *config = grpc_ssl_server_certificate_config_create(
        (authorities.empty() ? certificate : authorities).c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const Certificates& certificates;
  std::shared_ptr<const Loaded> in_use;
};

absl::Status Certificates::Load(const TlsFiles& files) {
  const absl::StatusOr<Identity> identity = ReadIdentity(files);
  const absl::StatusOr<std::string> authorities =
      ReadAuthorities(files.client_ca);
  const std::shared_ptr<const Loaded> before = current();
  if (!identity.ok() && before == nullptr) return identity.status();

  Loaded next{.identity = identity.ok() ? *identity : before->identity,
              .authorities = authorities.value_or(""),
              .asks_clients = !files.client_ca.empty(),
              .context = NewContext()};
  next.authorities_changed =
      before &&
      (before->authorities_changed || before->authorities != next.authorities);
  UseIdentity(next.identity, next.context.get());
  if (next.asks_clients) {
    RequireClientCertificates(next.authorities, next.context.get());
  }
  const std::lock_guard lock(mutex_);
  current_ = std::make_shared<Loaded>(std::move(next));
  verdicts_.clear();
  return authorities.ok() ? identity.status() : authorities.status();
}

std::shared_ptr<grpc::ServerCredentials> Certificates::NewCredentials() const {
  const auto clients =
      current()->asks_clients
          ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
          : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE;
  Fetcher& fetcher = *fetchers_.emplace_back(new Fetcher{*this});
  return std::make_shared<compat::ServerCredentials>(
      grpc_ssl_server_credentials_create_with_options(
          grpc_ssl_server_credentials_create_options_using_config_fetcher(
              clients, Fetcher::Fetch, &fetcher)));
}

std::shared_ptr<SSL_CTX> Certificates::Context() const {
  return current()->context;
}

bool Certificates::StillTrusts(const Caller& caller) const {
  constexpr size_t kMostVerdicts = 10'000;
  if (!current()->authorities_changed) return true;
  const std::string pem = caller.Certificates();
  const std::lock_guard lock(mutex_);
  if (verdicts_.size() > kMostVerdicts) verdicts_.clear();
  // A resumed session shows only the caller's own certificate.
  const auto [verdict, is_new] =
      verdicts_.try_emplace(pem.substr(0, pem.find("-----END")));
  if (is_new || !verdict->second) {
    verdict->second = Verify(pem, current_->context.get());
  }
  return verdict->second;
}

std::shared_ptr<const Certificates::Loaded> Certificates::current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

}  // namespace pith
