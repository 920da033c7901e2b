// pith.v1.AdminService

#include <chrono>

#include "pith/v1/admin.pb.h"
#include "server/services/calls/admission.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "storage/backup.h"

namespace pith {
namespace {

const auto kProcessStart = std::chrono::steady_clock::now();

absl::Status DescribeStore(LazyStore& lazy, v1::StoreStatus& status) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, lazy.OpenIfPresent());
  if (store == nullptr) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(const storage::Census census, store->TakeCensus());
  status.set_bytes(census.bytes);
  status.set_corpora(census.corpora);
  status.set_models(census.models);
  status.set_runs(census.runs);
  return absl::OkStatus();
}

absl::Status GetStatus(Call& call, const v1::GetStatusRequest&,
                       v1::GetStatusResponse& response) {
  response.set_release(PITH_RELEASE);
  response.set_uptime_seconds(
      (std::chrono::steady_clock::now() - kProcessStart) /
      std::chrono::seconds(1));
  const Load load = call.host().admission().load();
  response.set_workers(load.workers);
  response.set_busy_workers(load.busy_workers);
  response.set_queued_calls(load.queued_calls);
  response.set_running_jobs(call.host().jobs().load().running);

  LazyStore& store = call.host().store();
  if (store.path().empty()) return absl::OkStatus();
  v1::StoreStatus& status = *response.mutable_store();
  status.set_path(store.path().string());
  status.set_error(std::string(DescribeStore(store, status).message()));
  return absl::OkStatus();
}

absl::Status Backup(Call& call, const v1::BackupRequest&,
                    Writer<v1::BackupResponse>& writer) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, call.host().store().Open());
  v1::BackupResponse response;
  return storage::Backup(*store, [&](std::string_view chunk) {
    response.mutable_chunk()->assign(chunk);
    return writer.Write(response);
  });
}

}  // namespace

void AddAdminRoutes(Routes& routes) {
  routes.Add(GetStatus);
  routes.Add(Backup);
}

}  // namespace pith
