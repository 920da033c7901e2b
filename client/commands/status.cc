#include <fmt/format.h>

#include "client/commands/commands.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/admin.grpc.pb.h"

namespace pith::client {
namespace {

Table Describe(const v1::GetStatusResponse& status) {
  Table rows = {{"release", status.release()},
                {"uptime", fmt::format("{} s", status.uptime_seconds())},
                {"workers", fmt::format("{} of {} busy", status.busy_workers(),
                                        status.workers())},
                {"queued calls", fmt::to_string(status.queued_calls())},
                {"running jobs", fmt::to_string(status.running_jobs())},
                {"store", status.has_store() ? status.store().path()
                                             : "none: a replica"}};
  const v1::StoreStatus& store = status.store();
  if (!status.has_store() || !store.error().empty()) return rows;
  rows.insert(rows.end(),
              {{"size", fmt::format("{:.1f} MB", store.bytes() / 1e6)},
               {"corpora", fmt::to_string(store.corpora())},
               {"models", fmt::to_string(store.models())},
               {"runs", fmt::to_string(store.runs())}});
  return rows;
}

void ShowStatus(const Session& session) {
  const v1::GetStatusResponse status =
      Call(session, &v1::AdminService::Stub::GetStatus, v1::GetStatusRequest());
  session.json() ? PrintJson(status) : PrintTable(Describe(status));
  const std::string& error =
      status.has_store() ? status.store().error() : status.models_error();
  if (!error.empty()) throw Failure("{}", error);
}

}  // namespace

Command StatusCommand() {
  return {.name = "status",
          .help = "Show the state of the daemon and its store",
          .examples = {"pith status --server 127.0.0.1:7484"},
          .run = ShowStatus};
}

}  // namespace pith::client
