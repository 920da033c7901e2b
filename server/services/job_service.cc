// pith.v1.JobService

#include <chrono>
#include <thread>

#include "pith/v1/jobs.pb.h"
#include "server/services/calls/routes.h"
#include "server/services/host.h"
#include "server/services/paging.h"

namespace pith {
namespace {

absl::StatusOr<storage::JobRecord> FindJob(Host& host, int64_t id) {
  PITH_ASSIGN_OR_RETURN(storage::Store * store, host.store().OpenIfPresent());
  if (store == nullptr) return storage::NoSuchJob(std::to_string(id));
  return storage::GetJob(*store, id);
}

absl::Status GetJob(Call& call, const v1::GetJobRequest& request,
                    v1::GetJobResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int64_t id, ParseJobId(request.id()));
  PITH_ASSIGN_OR_RETURN(const auto job, FindJob(call.host(), id));
  *response.mutable_job() = ToProto(job);
  return absl::OkStatus();
}

absl::Status ListJobs(Call& call, const v1::ListJobsRequest& request,
                      v1::ListJobsResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int size, PageSize(request.page_size()));
  const absl::StatusOr<int64_t> before =
      request.page_token().empty() ? 0 : ParseJobId(request.page_token());
  if (!before.ok()) return BadPageToken();
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenIfPresent());
  if (store == nullptr) return absl::OkStatus();
  std::optional<storage::JobKind> kind;
  if (request.kind()) kind = static_cast<storage::JobKind>(request.kind());
  PITH_ASSIGN_OR_RETURN(const auto jobs,
                        storage::ListJobs(*store, kind, *before, size + 1));
  for (const storage::JobRecord& job : jobs) {
    *response.add_jobs() = ToProto(job);
  }
  response.set_next_page_token(
      EndPage(*response.mutable_jobs(), size, &v1::Job::id));
  return absl::OkStatus();
}

absl::StatusOr<int64_t> WatchedId(Host& host,
                                  const v1::WatchJobRequest& request) {
  if (!request.has_watch_token()) return ParseJobId(request.id());
  const auto id = host.jobs().FindByWatchToken(request.watch_token());
  if (id) return *id;
  return absl::NotFoundError("no job that is under way has this watch_token");
}

// Polls the store, since the job may be another process's.
absl::Status WatchJob(Call& call, const v1::WatchJobRequest& request,
                      Writer<v1::WatchJobResponse>& writer) {
  PITH_ASSIGN_OR_RETURN(const int64_t id, WatchedId(call.host(), request));
  storage::JobRecord sent;
  while (!call.Stopped() && !call.host().jobs().stopped()) {
    PITH_ASSIGN_OR_RETURN(auto job, FindJob(call.host(), id));
    if (job.state != sent.state || job.progress != sent.progress) {
      v1::WatchJobResponse response;
      *response.mutable_job() = ToProto(job);
      PITH_RETURN_IF_ERROR(writer.Write(response));
      sent = std::move(job);
    }
    if (!IsActive(sent.state)) return absl::OkStatus();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return absl::UnavailableError(
      "the daemon is stopping; watch the job again after its next start");
}

absl::Status CancelJob(Call& call, const v1::CancelJobRequest& request,
                       v1::CancelJobResponse& response) {
  PITH_ASSIGN_OR_RETURN(const int64_t id, ParseJobId(request.id()));
  PITH_RETURN_IF_ERROR(FindJob(call.host(), id).status());
  PITH_ASSIGN_OR_RETURN(storage::Store * store,
                        call.host().store().OpenExisting());
  PITH_RETURN_IF_ERROR(storage::CancelJob(*store, id));
  storage::SweepJobs(*store).IgnoreError();  // Later sweeps try again.
  PITH_ASSIGN_OR_RETURN(const auto job, storage::GetJob(*store, id));
  *response.mutable_job() = ToProto(job);
  return absl::OkStatus();
}

}  // namespace

void AddJobRoutes(Routes& routes) {
  routes.Add(GetJob);
  routes.Add(ListJobs);
  routes.Add(WatchJob, {.waits = true});
  routes.Add(CancelJob);
}

}  // namespace pith
