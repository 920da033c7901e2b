#include "client/remote.h"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <thread>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/synchronization/mutex.h>
#include <fmt/format.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include "client/files/decoder.h"
#include "client/files/input.h"

namespace pith::client {
namespace {

bool IsLocal(const std::string& address) {
  if (address.starts_with("unix:")) return true;
  const std::string host = address.substr(0, address.rfind(':'));
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") &&
          host.find_first_not_of("0123456789.") == std::string::npos);
}

bool UsesTls(const SessionOptions& options) {
  return options.tls || !options.tls_ca.empty() || !options.tls_cert.empty() ||
         !options.tls_key.empty();
}

std::string ReadIfNamed(const std::string& path) {
  return path.empty() ? std::string() : ReadBytes(path);
}

std::shared_ptr<grpc::ChannelCredentials> Credentials(
    const SessionOptions& options) {
  if (!UsesTls(options)) return grpc::InsecureChannelCredentials();
  if (options.tls_cert.empty() != options.tls_key.empty()) {
    throw WrongCall("give --tls-cert and --tls-key together");
  }
  grpc::SslCredentialsOptions tls;
  tls.pem_root_certs = ReadIfNamed(options.tls_ca);
  tls.pem_cert_chain = ReadIfNamed(options.tls_cert);
  tls.pem_private_key = ReadIfNamed(options.tls_key);
  // gRPC would take an empty file to mean the system's authorities.
  if (!options.tls_ca.empty() && tls.pem_root_certs.empty()) {
    throw Failure("{} is empty; --tls-ca takes a certificate in PEM",
                  options.tls_ca);
  }
  return grpc::SslCredentials(tls);
}

}  // namespace

std::shared_ptr<grpc::Channel> RemoteChannel(const SessionOptions& options) {
  if (options.server.starts_with("http://") ||
      options.server.starts_with("https://")) {
    throw WrongCall(
        "the server {:?} is a URL; give HOST:PORT, with --tls if it uses TLS",
        options.server);
  }
  const auto credentials = Credentials(options);
  // Debian's Abseil looks for deadlocks, under one lock, whenever gRPC takes
  // any.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetLoadBalancingPolicyName("round_robin");
  // Also the time allowed for connecting.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, IsLocal(options.server) ? 0 : 1);
  // gRPC's own retries keep a copy of every request.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  return grpc::CreateCustomChannel(options.server, credentials, arguments);
}

std::string Token(const SessionOptions& options) {
  const std::string file = ReadIfNamed(options.token_file);
  const char* variable = std::getenv("PITH_TOKEN");
  std::string token(options.token_file.empty() && variable != nullptr
                        ? variable
                        : WithoutMark(file));
  absl::StripAsciiWhitespace(&token);
  if (!std::ranges::all_of(token, absl::ascii_isgraph)) {
    throw WrongCall(
        "the token has spaces or other than ASCII; give the token alone");
  }
  if (token.empty() || UsesTls(options) || IsLocal(options.server) ||
      options.plaintext) {
    return token;
  }
  throw WrongCall(
      "the token would go to {} unencrypted; add --tls, or --plaintext if a "
      "mesh encrypts it",
      options.server);
}

bool BackOff(const Failure& failure, int attempt) {
  // A full disk has the same code.
  if (failure.code() != absl::StatusCode::kResourceExhausted || attempt >= 40 ||
      !absl::StartsWith(failure.what(), "overloaded")) {
    return false;
  }
  std::random_device random;
  const int most = 8 << std::min(attempt, 8);
  std::this_thread::sleep_for(std::chrono::milliseconds(
      std::uniform_int_distribution(1, most)(random)));
  return true;
}

}  // namespace pith::client
