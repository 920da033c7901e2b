#include "server/daemon/listeners.h"

#include <atomic>
#include <utility>

#include <fmt/format.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "grpc/health/v1/health.pb.h"
#include "server/services/calls/admission.h"

namespace pith {
namespace {

// Threads beyond those of admitted calls: pollers, refusals and reflection.
constexpr int kSpareThreads = 256;

absl::Status CheckExposure(const Address& address, const Flags& flags) {
  const bool encrypts = !flags.tls.certificate.empty();
  const bool authenticates =
      !flags.tokens.empty() || !flags.tls.client_ca.empty();
  if (address.local || flags.trust_mesh || (encrypts && authenticates)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(fmt::format(
      "refusing to listen on {}, beyond loopback, without TLS and "
      "authentication; give --tls-cert and --tls-key with --tokens or "
      "--tls-client-ca, or --trust-mesh if a mesh provides them",
      Quote(address.text)));
}

// Reflection needs no token and holds a thread for each stream, so strangers
// could otherwise take all the threads.
class ReflectionLimit final : public grpc::experimental::Interceptor {
 public:
  struct Factory final : grpc::experimental::ServerInterceptorFactoryInterface {
    Interceptor* CreateServerInterceptor(
        grpc::experimental::ServerRpcInfo* call) override {
      return std::string_view(call->method()).starts_with("/grpc.reflection.")
                 ? new ReflectionLimit(*call->server_context())
                 : nullptr;
    }
  };

  ~ReflectionLimit() override { --open_streams_; }

  void Intercept(grpc::experimental::InterceptorBatchMethods* step) override {
    if (std::exchange(excess_, false)) context_.TryCancel();
    step->Proceed();
  }

 private:
  static constexpr int kMostStreams = 32;
  static inline std::atomic<int> open_streams_ = 0;

  explicit ReflectionLimit(grpc::ServerContextBase& context)
      : context_(context), excess_(++open_streams_ > kMostStreams) {}

  grpc::ServerContextBase& context_;
  bool excess_;
};

// What every port of the daemon has.
void AddBasics(grpc::ServerBuilder& builder) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  std::vector<
      std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>>
      factories;
  factories.push_back(std::make_unique<ReflectionLimit::Factory>());
  builder.experimental().SetInterceptorCreators(std::move(factories));
  // gRPC's health service has no descriptor of its own for reflection to give.
  grpc::health::v1::HealthCheckRequest::descriptor();
  // Or else two daemons could bind one port, and share its calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // gRPC inflates a message with no bound on its size.
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP}) {
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  }
}

// The quota ends a message far past the limit, which gRPC would take whole
// before it told its size, and which Arrivals may spare.
void BoundTransport(const Limits& limits, grpc::ServerBuilder& builder) {
  grpc::ResourceQuota quota;
  quota.Resize(3 * limits.arriving_bytes());
  quota.SetMaxThreads(WorkerCount(limits) + limits.queue +
                      limits.managing_calls + kSpareThreads);
  builder.SetResourceQuota(quota);
  // With a fixed window, a call that is refused has sent only its first 64 kB.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
}

}  // namespace

absl::StatusOr<std::vector<Listener>> MakeListeners(
    const Flags& flags, const Certificates& certificates) {
  std::vector<Listener> listeners;
  for (const std::string& text : flags.listen) {
    PITH_ASSIGN_OR_RETURN(const Address address, Address::Parse(text));
    PITH_RETURN_IF_ERROR(CheckExposure(address, flags));
    PITH_RETURN_IF_ERROR(CheckSocketIsFree(address));
    listeners.push_back({address, flags.tls.certificate.empty()
                                      ? grpc::InsecureServerCredentials()
                                      : certificates.NewCredentials()});
  }
  return listeners;
}

void Listen(std::vector<Listener>& listeners, const Flags& flags,
            grpc::ServerBuilder& builder) {
  for (Listener& listener : listeners) {
    builder.AddListeningPort(listener.address.text, listener.credentials,
                             &listener.port);
  }
  AddBasics(builder);
  BoundTransport(flags.limits, builder);
  // A caller that vanished must not keep its place in the queue, and one that
  // pings to keep its connection must not be dropped for it.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  if (flags.connection_age_seconds > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               flags.connection_age_seconds * 1000);
  }
}

absl::Status CannotListen(const Address& address) {
  return absl::UnavailableError(fmt::format(
      "cannot listen on {}: {}; choose another address", Quote(address.text),
      address.socket_path.empty()
          ? "the port is in use or reserved, or the host is not this machine"
          : "its folder is missing or not writable, or a file has that name"));
}

absl::StatusOr<ProbeServer> ProbeServer::Start(const std::string& text) {
  PITH_ASSIGN_OR_RETURN(const Address address, Address::Parse(text));
  PITH_RETURN_IF_ERROR(CheckSocketIsFree(address));
  grpc::ServerBuilder builder;
  AddBasics(builder);
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(16 << 20));
  int port = 0;
  builder.AddListeningPort(text, grpc::InsecureServerCredentials(), &port);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) return CannotListen(address);
  ProbeServer probe;
  probe.address_ = address.WithPort(port);
  probe.server_.reset(server.release(), [](grpc::Server* running) {
    running->Shutdown(std::chrono::system_clock::now());
    delete running;
  });
  return probe;
}

void ProbeServer::FailHealthChecks() {
  server_->GetHealthCheckService()->Shutdown();
}

}  // namespace pith
