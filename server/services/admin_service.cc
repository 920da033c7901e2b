// pith.v1.AdminService

#include <chrono>

#include <fmt/format.h>

#include "pith/v1/admin.pb.h"
#include "server/services/backups/damage.h"
#include "server/services/calls/admission.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "storage/snapshot.h"

namespace pith {
namespace {

const auto kProcessStart = std::chrono::steady_clock::now();

absl::Status DescribeStore(LazyStore& lazy, v1::StoreStatus& status) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, lazy.OpenIfPresent());
  if (store == nullptr) return absl::OkStatus();
  PITH_ASSIGN_OR_RETURN(const storage::Contents contents,
                        store->CountContents());
  status.set_bytes(contents.bytes);
  status.set_corpora(contents.corpora);
  status.set_models(contents.models);
  status.set_runs(contents.runs);
  if (!store->HasMoved()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "the store's file was deleted or replaced, and the daemon still reads "
      "the old one; back that up if you need it, and then restart pithd or "
      "restore "
      "a backup through it");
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

  response.set_models_error(
      std::string(call.host().models().FolderStatus().message()));

  LazyStore& store = call.host().store();
  if (store.path().empty()) return absl::OkStatus();
  v1::StoreStatus& status = *response.mutable_store();
  status.set_path(store.path().string());
  status.set_error(std::string(DescribeStore(store, status).message()));
  return absl::OkStatus();
}

absl::Status Backup(Call& call, const v1::BackupRequest&,
                    Writer<v1::BackupResponse>& writer) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenExisting());
  PITH_ASSIGN_OR_RETURN(const auto snapshot, storage::Snapshot::Of(*store));
  PITH_ASSIGN_OR_RETURN(
      const std::string damaged,
      FindDamage(snapshot->store(), [&] { return call.Stopped(); }));
  if (!damaged.empty()) {
    return absl::DataLossError(
        fmt::format("{} is corrupt in the store, so no backup was made; delete "
                    "it, or restore an earlier backup",
                    damaged));
  }
  v1::BackupResponse response;
  return snapshot->WriteTo([&](std::string_view chunk) {
    response.mutable_chunk()->assign(chunk);
    return writer.Write(response);
  });
}

absl::Status OutOfOrder() {
  return absl::InvalidArgumentError(
      "a restore is one header, then chunks, then one commit");
}

// The next bytes of the backup, which view `part`, or none at the commit.
absl::StatusOr<std::string_view> ReadChunk(Reader<v1::RestoreRequest>& reader,
                                           v1::RestoreRequest& part) {
  do {
    PITH_ASSIGN_OR_RETURN(const bool came, reader.Read(part));
    if (!came || !(part.has_chunk() || part.has_commit())) return OutOfOrder();
  } while (part.has_chunk() && part.chunk().empty());
  return std::string_view(part.chunk());
}

absl::Status Restore(Call& call, Reader<v1::RestoreRequest>& reader,
                     v1::RestoreResponse& response) {
  v1::RestoreRequest part;
  PITH_ASSIGN_OR_RETURN(const bool came, reader.Read(part));
  if (!came || !part.has_header()) return OutOfOrder();
  const bool check_only = part.header().check_only();
  LazyStore& store = call.host().store();
  if (store.path().empty()) return store.OpenExisting().status();  // A replica.

  PITH_ASSIGN_OR_RETURN(
      const auto snapshot,
      storage::Snapshot::FromBackup([&] { return ReadChunk(reader, part); },
                                    store.path()));
  const absl::StatusOr<std::string> damaged =
      FindDamage(snapshot->store(), [&] { return call.Stopped(); });
  if (absl::IsCancelled(damaged.status())) return damaged.status();
  if (!damaged.ok()) return storage::BadBackup("is corrupt");
  if (!damaged->empty()) {
    return storage::BadBackup("has a corrupt copy of " + *damaged);
  }
  PITH_ASSIGN_OR_RETURN(const storage::Contents contents,
                        snapshot->store().CountContents());
  response.set_corpora(contents.corpora);
  response.set_models(contents.models);
  response.set_runs(contents.runs);
  if (check_only) return absl::OkStatus();

  if (call.Stopped()) return absl::CancelledError("the call has ended");
  PITH_ASSIGN_OR_RETURN(
      const auto restored,
      snapshot->RestoreTo(store.path(),
                          store.OpenIfPresent().value_or(nullptr)));
  response.set_versions_unknown(restored.versions_unknown);
  call.host().log()(Severity::kWarning, "restored",
                    {{"corpora", int64_t{contents.corpora}},
                     {"models", int64_t{contents.models}},
                     {"runs", int64_t{contents.runs}}});
  return absl::OkStatus();
}

}  // namespace

void AddAdminRoutes(Routes& routes) {
  routes.Add(GetStatus);
  routes.Add(Backup);
  routes.Add(Restore);
}

}  // namespace pith
