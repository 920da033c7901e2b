#include "client/remote.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "client/failure.h"
#include "client/files/decoder.h"
#include "client/files/input.h"
#include "compat/libraries.h"
#include "proto/rpc_of.h"
#include "server/services/calls/overload.h"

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

std::shared_ptr<grpc::Channel> NewChannel(const SessionOptions& options) {
  if (options.server.starts_with("http://") ||
      options.server.starts_with("https://")) {
    throw WrongCall(
        "the server {:?} is a URL; give HOST:PORT, with --tls if it uses TLS",
        options.server);
  }
  // What the libraries log comes back as a call's status too.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    compat::RedirectLibraryLogs([](std::string_view, bool) {});
  }
  compat::StartGrpc();
  const auto credentials = Credentials(options);
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetLoadBalancingPolicyName("round_robin");
  // Also the time allowed for connecting.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, IsLocal(options.server) ? 0 : 1);
  // gRPC's own retries keep a copy of every request.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // Or a frozen daemon would keep a call waiting for ever. The last name is
  // that of newer versions of gRPC.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt("grpc.http2.ping_timeout_ms", 10'000);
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

// A stream of bytes each way, whose every step is waited for.
class RemoteCall {
 public:
  RemoteCall(const std::shared_ptr<grpc::Channel>& channel,
             const std::string& path, const std::string& token) {
    if (!token.empty())
      context_.AddMetadata("authorization", "Bearer " + token);
    stream_ = grpc::GenericStub(channel).PrepareCall(&context_, path, &events_);
    stream_->StartCall(this);
    Await();
  }
  RemoteCall(const RemoteCall&) = delete;
  ~RemoteCall() {
    if (finished_) return;
    context_.TryCancel();
    Finish();
  }

  // False if the call is over.
  bool Write(const Message& request) {
    const grpc::Slice slice(request.ByteSizeLong());
    std::ignore = request.SerializeWithCachedSizesToArray(
        const_cast<uint8_t*>(slice.begin()));
    stream_->Write(grpc::ByteBuffer(&slice, 1), this);
    return Await();
  }

  void EndWriting() {
    stream_->WritesDone(this);
    Await();
  }

  bool Read(Message& response) {
    grpc::ByteBuffer bytes;
    stream_->Read(&bytes, this);
    if (!Await()) return false;
    grpc::ProtoBufferReader reader(&bytes);
    if (response.ParseFromZeroCopyStream(&reader)) return true;
    throw Failure("the daemon's response is malformed; check --server");
  }

  grpc::Status Finish() {
    grpc::Status status;
    stream_->Finish(&status, this);
    Await();
    finished_ = true;
    return status;
  }

 private:
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    return events_.Next(&tag, &ok) && ok;
  }

  grpc::CompletionQueue events_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  bool finished_ = false;
};

class Remote final : public Connection {
 public:
  explicit Remote(const SessionOptions& options)
      : server_(options.server),
        token_(Token(options)),
        channel_(NewChannel(options)) {}

  void Call(const Conversation& conversation) const override {
    RemoteCall call(channel_, GrpcPathOf(RpcOf(conversation.request_type)),
                    token_);
    while (const Message* request = conversation.next_request()) {
      if (!call.Write(*request)) break;
    }
    call.EndWriting();
    while (call.Read(conversation.response)) {
      if (!conversation.on_response()) return;
    }
    if (const grpc::Status status = call.Finish(); !status.ok()) Throw(status);
  }

 private:
  [[noreturn]] void Throw(const grpc::Status& status) const {
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    std::string message = status.error_message();
    if (status.error_details().contains(kRetryInfoType)) {
      throw Overload(message);
    }
    if (token_.empty() && message.contains("needs a token;")) {
      message = fmt::format(
          "pithd at {} needs a token; give --token-file, or set PITH_TOKEN",
          server_);
    }
    // The daemon's own words, as for a locked store, come over a live channel.
    const bool broken = code == absl::StatusCode::kUnavailable ||
                        code == absl::StatusCode::kInternal;
    // A missed ping may end the call before the channel's state changes.
    const bool frozen = absl::StrContains(message, "keepalive watchdog") ||
                        absl::StrContains(message, "ping timeout");
    if (broken && (frozen || channel_->GetState(/*try_to_connect=*/false) !=
                                 GRPC_CHANNEL_READY)) {
      // gRPC's message is a chain of causes, of which the last says most.
      const size_t last = message.rfind(": ");
      message = fmt::format(
          "cannot reach pithd at {} ({}); start it, check the address, the "
          "TLS flags and your certificate, or work without --server and "
          "PITH_SERVER",
          server_,
          last == std::string::npos ? message : message.substr(last + 2));
    }
    throw Failure(code, message);
  }

  const std::string server_;
  const std::string token_;
  const std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace

std::unique_ptr<Connection> ConnectToDaemon(const SessionOptions& options) {
  return std::make_unique<Remote>(options);
}

}  // namespace pith::client
