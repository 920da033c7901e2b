// The one place that chooses between a daemon and services in this process.
#include "client/session.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "client/failure.h"
#include "client/remote.h"
#include "server/cores.h"
#include "server/grpc/server.h"

namespace pith::client {
namespace {

constexpr int kMostThreads = 256;

// What these libraries log comes back as a call's status too.
void SilenceLibraries() {
  if (std::getenv("GRPC_VERBOSITY") != nullptr) return;
  gpr_set_log_function([](gpr_log_func_args*) {});
  google::protobuf::SetLogHandler(nullptr);
}

}  // namespace

Session::Session(const SessionOptions& options)
    : json_(options.json),
      threads_(options.threads.value_or(std::min(Cores(), kMostThreads))),
      server_(options.server) {
  if (threads_ < 1 || threads_ > kMostThreads) {
    throw WrongCall("--threads must be from 1 to {}", kMostThreads);
  }
  SilenceLibraries();
  if (server_.empty()) {
    const auto server = std::make_shared<Server>(
        ServerOptions{.db = options.db, .limits = {.workers = threads_}});
    channel_ = server->InProcessChannel();
    services_ = server;
  } else {
    token_ = Token(options);
    channel_ = RemoteChannel(options);
  }
}

std::unique_ptr<grpc::ClientContext> Session::NewContext() const {
  auto context = std::make_unique<grpc::ClientContext>();
  if (!token_.empty()) {
    context->AddMetadata("authorization", "Bearer " + token_);
  }
  return context;
}

void Session::Check(const grpc::Status& status) const {
  if (status.ok()) return;
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  std::string message = status.error_message();
  if (code == absl::StatusCode::kUnauthenticated && token_.empty()) {
    message = fmt::format(
        "pithd at {} needs a token; give --token-file, or set PITH_TOKEN",
        server_);
  }
  // The daemon's own words, as for a locked store, come over a live channel.
  const bool broken = code == absl::StatusCode::kUnavailable ||
                      code == absl::StatusCode::kInternal;
  if (broken && !server_.empty() &&
      channel_->GetState(/*try_to_connect=*/false) != GRPC_CHANNEL_READY) {
    // gRPC's message is a chain of causes, of which the last says most.
    const size_t last = message.rfind(": ");
    message = fmt::format(
        "cannot reach pithd at {} ({}); start it, check the address and the "
        "TLS flags, or work without --server and PITH_SERVER",
        server_,
        last == std::string::npos ? message : message.substr(last + 2));
  }
  throw Failure(code, message);
}

}  // namespace pith::client
