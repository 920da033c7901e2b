#include "server/daemon/daemon.h"

#include <functional>
#include <thread>

#include <fmt/format.h>
#include <systemd/sd-daemon.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "server/daemon/log.h"

namespace pith {

Daemon::Daemon(Flags flags)
    : flags_(std::move(flags)),
      access_(flags_),
      host_({.db = flags_.models.empty() ? StorePath(flags_.db) : "",
             .limits = flags_.limits,
             .daemon = true,
             .log = Log}),
      dispatcher_(host_,
                  {.authorize = std::bind_front(&Access::Authorize, &access_),
                   .observe = [this](const CallRecord& call) {
                     if (!flags_.metrics_listen.empty()) metrics_.Count(call);
                     LogCall(call);
                   }}) {}

// Before the servers go, which would cancel the calls, and so their jobs.
Daemon::~Daemon() { host_.jobs().Stop(); }

absl::Status Daemon::Start() {
  PITH_RETURN_IF_ERROR(access_.LoadCertificates());
  PITH_RETURN_IF_ERROR(access_.LoadTokens());
  PITH_RETURN_IF_ERROR(LoadModels());
  for (const std::string& named_file : flags_.tokenizers) {
    PITH_RETURN_IF_ERROR(host_.tokenizers().Add(named_file));
  }
  PITH_RETURN_IF_ERROR(StartGrpc());
  if (!flags_.http.empty()) PITH_RETURN_IF_ERROR(StartHttp());
  if (!flags_.metrics_listen.empty()) PITH_RETURN_IF_ERROR(ExposeMetrics());
  if (!flags_.probe_listen.empty()) PITH_RETURN_IF_ERROR(StartProbes());
  ResumeJobs();
  for (const Address& address : grpc_->addresses()) {
    Log(Severity::kInfo, "listening",
        {{"address", address.ToString()}, {"release", PITH_RELEASE}});
  }
  sd_notify(0, "READY=1");
  return absl::OkStatus();
}

void Daemon::Reload() {
  sd_notify(0, "RELOADING=1");
  int64_t failures = 0;
  for (const absl::Status& status :
       {access_.LoadTokens(), access_.LoadCertificates(), LoadModels()}) {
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
  grpc_->FailHealthChecks();
  if (http_) http_->FailHealthChecks();
  if (probes_) probes_->FailHealthChecks();
  Log(Severity::kInfo, "stopping");
  std::this_thread::sleep_for(std::chrono::seconds(flags_.linger_seconds));
  host_.jobs().Stop();
  grpc_->StopAccepting();
  if (http_) http_->StopAccepting();
  host_.admission().WaitUntilIdle(std::chrono::steady_clock::now() +
                                  std::chrono::seconds(flags_.grace_seconds));
  grpc_.reset();
  http_.reset();
  Log(Severity::kInfo, "stopped");
}

absl::Status Daemon::LoadModels() {
  if (flags_.models.empty()) return absl::OkStatus();
  return host_.models().ServeFolder(flags_.models);
}

absl::Status Daemon::StartGrpc() {
  GrpcOptions options{.connection_age =
                          std::chrono::seconds(flags_.connection_age_seconds)};
  PITH_ASSIGN_OR_RETURN(options.addresses,
                        access_.SafeAddresses(flags_.listen));
  if (const Certificates* tls = access_.certificates()) {
    options.credentials = [tls] { return tls->NewCredentials(); };
  }
  PITH_ASSIGN_OR_RETURN(grpc_, GrpcServer::Start(options, &dispatcher_));
  return absl::OkStatus();
}

absl::Status Daemon::StartHttp() {
  http::Options options{.allowed = {flags_.http_hosts, flags_.http_origins}};
  PITH_ASSIGN_OR_RETURN(options.addresses, access_.SafeAddresses(flags_.http));
  if (const Certificates* tls = access_.certificates()) {
    options.tls = [tls] { return tls->Context(); };
  }
  PITH_ASSIGN_OR_RETURN(http_, http::Server::Start(options, dispatcher_));
  for (const Address& address : http_->addresses()) {
    Log(Severity::kInfo, "http", {{"address", address.ToString()}});
  }
  return absl::OkStatus();
}

absl::Status Daemon::StartProbes() {
  PITH_ASSIGN_OR_RETURN(const Address address,
                        Address::Parse(flags_.probe_listen));
  PITH_ASSIGN_OR_RETURN(probes_, GrpcServer::Start({{address}}, nullptr));
  Log(Severity::kInfo, "probes",
      {{"address", probes_->addresses().front().ToString()}});
  return absl::OkStatus();
}

absl::Status Daemon::ExposeMetrics() {
  PITH_ASSIGN_OR_RETURN(Address address, Address::Parse(flags_.metrics_listen));
  if (!address.local && !flags_.public_metrics && !flags_.trust_mesh) {
    return absl::InvalidArgumentError(
        fmt::format("refusing to serve metrics on {}, beyond loopback, where "
                    "anyone may read them; give --public-metrics to allow it",
                    Quote(flags_.metrics_listen)));
  }
  PITH_ASSIGN_OR_RETURN(exposition_, metrics_.Expose(address, host_));
  Log(Severity::kInfo, "metrics", {{"address", address.ToString()}});
  return absl::OkStatus();
}

void Daemon::ResumeJobs() {
  if (!flags_.models.empty()) return;
  const absl::StatusOr<int> resumed = host_.jobs().Resume();
  if (!resumed.ok()) {
    Log(Severity::kError, "store_unusable",
        {{"message", std::string(resumed.status().message())}});
  } else if (*resumed > 0) {
    Log(Severity::kInfo, "resumed", {{"jobs", *resumed}});
  }
}

}  // namespace pith
