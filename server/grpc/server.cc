#include "server/grpc/server.h"

#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>

#include <grpc/grpc.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "compat/libraries.h"
#include "server/grpc/grpc_exchange.h"
#include "server/grpc/reflection.h"
#include "server/services/calls/admission.h"

namespace pith {
namespace {

// With few, threads would be created and ended for each call.
constexpr int kMostIdleThreads = 16;

// Threads beyond those of calls with a place: for refusals, reflection, and
// slow senders and readers. Past them, calls wait inside gRPC.
constexpr int kSpareThreads = 1024;

// For the last responses to leave once their calls are over.
constexpr std::chrono::milliseconds kFlushTime(250);

void SetConnectionRules(const GrpcOptions& options,
                        grpc::ServerBuilder& builder) {
  // Or else two daemons could bind one port, and share its calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A caller that vanished must not keep its place in the queue, and one that
  // pings to keep its connection must not be dropped for it.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  if (options.connection_age.count() > 0) {
    builder.AddChannelArgument(
        GRPC_ARG_MAX_CONNECTION_AGE_MS,
        static_cast<int>(options.connection_age.count() * 1000));
  }
}

void SetMessageRules(size_t quota_bytes, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(-1);  // The Dispatcher has the limit.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(quota_bytes));
  // With a fixed window, a call that is refused has sent only its first 64 kB.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // GrpcExchange inflates gzip. It could not tell deflate from a message.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
}

// Each call has a thread: the one that was waiting when it came.
class ThreadedServer final : public GrpcServer {
 public:
  explicit ThreadedServer(const Dispatcher* dispatcher)
      : dispatcher_(dispatcher) {
    if (dispatcher_ == nullptr) return;
    for (const Route& route : dispatcher_->routes()) {
      routes_[GrpcPathOf(route.rpc())] = &route;
      services_.emplace(route.rpc().service()->full_name());
    }
    const Limits& limits = dispatcher_->limits();
    most_threads_ += limits.waiting_calls() + limits.managing_calls +
                     limits.queue + WorkerCount(limits);
    // The last resort, for what ArrivalMeter cannot see.
    quota_bytes_ =
        3 * std::max(limits.waiting_bytes(), 2 * limits.message_bytes);
  }

  ~ThreadedServer() override {
    if (server_) {
      StopAccepting();
      // Idle connections, and callers that watch the health, never leave.
      while (shutdown_.wait_for(kFlushTime) == std::future_status::timeout) {
        grpc_server_cancel_all_calls(server_->c_server());
      }
      std::unique_lock lock(mutex_);
      no_threads_.wait(lock, [this] { return threads_ == 0; });
    }
    arrivals_->Shutdown();
    void* tag = nullptr;
    for (bool ok = false; arrivals_->Next(&tag, &ok);) {
    }
  }

  absl::Status Listen(const GrpcOptions& options) {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::ServerBuilder builder;
    SetConnectionRules(options, builder);
    SetMessageRules(quota_bytes_, builder);
    builder.RegisterAsyncGenericService(&service_);
    arrivals_ = builder.AddCompletionQueue();
    addresses_ = options.addresses;
    std::vector<int> bound(addresses_.size());
    for (size_t i = 0; i < bound.size(); ++i) {
      builder.AddListeningPort(addresses_[i].ToString(),
                               options.credentials
                                   ? options.credentials()
                                   : grpc::InsecureServerCredentials(),
                               &bound[i]);
    }
    server_ = builder.BuildAndStart();
    for (size_t i = 0; Address& address : addresses_) {
      const int port = bound[i++];
      if (port == 0) return CannotListen(address);
      if (address.socket_path.empty()) {
        entrances_.ports.push_back(address.port = port);
      } else {
        entrances_.socket_paths.emplace_back(address.socket_path);
      }
    }
    for (const std::string& name : services_) {
      server_->GetHealthCheckService()->SetServingStatus(name, true);
    }
    const std::lock_guard lock(mutex_);
    AddThread();
    return absl::OkStatus();
  }

  const std::vector<Address>& addresses() const override { return addresses_; }

  void FailHealthChecks() override {
    server_->GetHealthCheckService()->Shutdown();
  }

  void StopAccepting() override {
    if (shutdown_.valid()) return;
    shutdown_ = std::async(std::launch::async, [this] { server_->Shutdown(); });
  }

 private:
  // Needs the mutex.
  void AddThread() try {
    std::thread([this] { TakeCalls(); }).detach();
    ++threads_;
    ++idle_threads_;
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more, so calls wait for those that there are.
  }

  void TakeCalls() {
    std::unique_lock lock(mutex_, std::defer_lock);
    while (true) {
      std::unique_ptr<BlockingStream> stream = NextCall();
      lock.lock();
      --idle_threads_;
      if (stream == nullptr) break;
      if (idle_threads_ == 0 && threads_ < most_threads_) AddThread();
      lock.unlock();
      Serve(*stream);
      stream.reset();
      lock.lock();
      if (idle_threads_ >= kMostIdleThreads) break;
      ++idle_threads_;
      lock.unlock();
    }
    if (--threads_ == 0) no_threads_.notify_all();
  }

  // Null once the server stops.
  std::unique_ptr<BlockingStream> NextCall() {
    // This comes back as a tag, though perhaps to another thread.
    void* tag = new BlockingStream(service_, *arrivals_);
    bool ok = false;
    arrivals_->Next(&tag, &ok);
    std::unique_ptr<BlockingStream> stream(static_cast<BlockingStream*>(tag));
    return ok ? std::move(stream) : nullptr;
  }

  void Serve(BlockingStream& stream) const {
    const std::string& path = stream.context().method();
    if (const auto route = routes_.find(path); route != routes_.end()) {
      return ServeOverGrpc(*dispatcher_, *route->second, entrances_, stream);
    }
    if (IsReflection(path)) return ServeReflection(services_, stream);
    stream.Finish({}, absl::UnimplementedError("this daemon has no such call"),
                  std::chrono::seconds(10));
  }

  const Dispatcher* const dispatcher_;
  std::map<std::string, const Route*> routes_;  // By path.
  std::set<std::string> services_;
  int64_t most_threads_ = kSpareThreads;
  size_t quota_bytes_ = 16 << 20;
  std::vector<Address> addresses_;
  Entrances entrances_;

  grpc::AsyncGenericService service_;
  std::unique_ptr<grpc::ServerCompletionQueue> arrivals_;
  std::unique_ptr<grpc::Server> server_;
  std::future<void> shutdown_;

  std::mutex mutex_;
  std::condition_variable no_threads_;
  int threads_ = 0;
  int idle_threads_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(
    const GrpcOptions& options, const Dispatcher* dispatcher) {
  for (const Address& address : options.addresses) {
    PITH_RETURN_IF_ERROR(CheckSocketIsFree(address));
  }
  compat::StartGrpc();
  auto server = std::make_unique<ThreadedServer>(dispatcher);
  PITH_RETURN_IF_ERROR(server->Listen(options));
  return server;
}

}  // namespace pith
