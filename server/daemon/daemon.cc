#include "server/daemon/daemon.h"

#include <thread>

#include <fmt/format.h>
#include <systemd/sd-daemon.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "server/daemon/log.h"
#include "server/services/host.h"

namespace pith {

absl::Status Daemon::Start() {
  PITH_RETURN_IF_ERROR(LoadCertificates());
  PITH_RETURN_IF_ERROR(LoadTokens());
  PITH_ASSIGN_OR_RETURN(listeners_, MakeListeners(flags_, certificates_));
  PITH_RETURN_IF_ERROR(StartServer());
  if (!flags_.metrics_listen.empty()) PITH_RETURN_IF_ERROR(ExposeMetrics());
  if (!flags_.probe_listen.empty()) {
    PITH_ASSIGN_OR_RETURN(probe_server_,
                          ProbeServer::Start(flags_.probe_listen));
    Log(Severity::kInfo, "probes", {{"address", probe_server_->address()}});
  }
  ResumeJobs();
  for (const Listener& listener : listeners_) {
    Log(Severity::kInfo, "listening",
        {{"address", listener.address.WithPort(listener.port)},
         {"release", PITH_RELEASE}});
  }
  sd_notify(0, "READY=1");
  return absl::OkStatus();
}

void Daemon::Reload() {
  sd_notify(0, "RELOADING=1");
  int64_t failures = 0;
  for (const absl::Status& status :
       {LoadCertificates(), LoadTokens(), LoadModels(server_->host())}) {
    if (status.ok()) continue;
    ++failures;
    Log(Severity::kError, "not_reloaded",
        {{"message", std::string(status.message())}});
  }
  Log(Severity::kInfo, "reloaded", {{"failures", failures}});
  sd_notify(0, "READY=1");
}

void Daemon::Stop() {
  sd_notify(0, "STOPPING=1");
  server_->FailHealthChecks();
  if (probe_server_) probe_server_->FailHealthChecks();
  Log(Severity::kInfo, "stopping");
  std::this_thread::sleep_for(std::chrono::seconds(flags_.linger_seconds));
  server_->Stop(std::chrono::seconds(flags_.grace_seconds));
  Log(Severity::kInfo, "stopped");
}

absl::Status Daemon::LoadCertificates() {
  if (flags_.tls.certificate.empty()) return absl::OkStatus();
  return certificates_.Load(flags_.tls);
}

absl::Status Daemon::LoadTokens() {
  if (flags_.tokens.empty()) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(const size_t count, tokens_.Load(flags_.tokens));
  // Not a failure: emptying the file must revoke the last token.
  if (count == 0) {
    Log(Severity::kWarning, "no_tokens",
        {{"message", "--tokens has no token, so every call is refused"}});
  }
  return absl::OkStatus();
}

absl::Status Daemon::LoadModels(Host& host) const {
  if (flags_.models.empty()) return absl::OkStatus();
  return host.models().ServeFolder(flags_.models);
}

absl::Status Daemon::StartServer() {
  ServerOptions options{.db = flags_.db,
                        .replica = !flags_.models.empty(),
                        .daemon = true,
                        .limits = flags_.limits};
  if (!flags_.tokens.empty()) {
    options.authenticate = [this](std::string_view token) {
      return tokens_.RoleOf(token);
    };
  }
  options.observe = [this](const CallRecord& call) {
    if (!flags_.metrics_listen.empty()) metrics_.Count(call);
    LogCall(call);
  };
  absl::Status loaded;
  options.prepare = [&](Host& host, grpc::ServerBuilder& builder) {
    loaded = LoadModels(host);
    if (loaded.ok()) Listen(listeners_, flags_, builder);
  };
  server_.emplace(std::move(options));
  PITH_RETURN_IF_ERROR(loaded);
  for (const Listener& listener : listeners_) {
    if (listener.port == 0) return CannotListen(listener.address);
  }
  return absl::OkStatus();
}

absl::Status Daemon::ExposeMetrics() {
  PITH_ASSIGN_OR_RETURN(const Address address,
                        Address::Parse(flags_.metrics_listen));
  if (!address.local && !flags_.public_metrics && !flags_.trust_mesh) {
    return absl::InvalidArgumentError(
        fmt::format("refusing to serve metrics on {}, beyond loopback, where "
                    "anyone may read them; give --public-metrics to allow it",
                    Quote(address.text)));
  }
  int port = 0;
  PITH_ASSIGN_OR_RETURN(exposition_, metrics_.Expose(address, *server_, port));
  Log(Severity::kInfo, "metrics", {{"address", address.WithPort(port)}});
  return absl::OkStatus();
}

void Daemon::ResumeJobs() {
  if (!flags_.models.empty()) return;
  const absl::StatusOr<int> resumed = server_->host().jobs().Resume();
  if (!resumed.ok()) {
    Log(Severity::kError, "store_unusable",
        {{"message", std::string(resumed.status().message())}});
  } else if (*resumed > 0) {
    Log(Severity::kInfo, "resumed", {{"jobs", *resumed}});
  }
}

}  // namespace pith
