#include <filesystem>

#include "client/commands/commands.h"
#include "client/files/output_file.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/admin.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::AdminService::Stub;

// A mistyped --db must not replace a good backup with an empty one.
void CheckThereIsAStore(const Session& session) {
  const auto status = Call(session, &Stub::GetStatus, v1::GetStatusRequest());
  const v1::StoreStatus& store = status.store();
  if (status.has_store() && store.error().empty() && store.bytes() == 0) {
    throw Failure("there is no store at {:?} to back up; check --db",
                  store.path());
  }
}

void Backup(const Session& session, const std::string& path) {
  if (std::error_code unknown; std::filesystem::exists(path, unknown)) {
    CheckThereIsAStore(session);
  }
  OutputFile file(path, 0600);
  size_t bytes = 0;
  ForEachMessage(session, &Stub::Backup, v1::BackupRequest(),
                 [&](const v1::BackupResponse& response) {
                   file.Write(response.chunk());
                   bytes += response.chunk().size();
                 });
  file.Commit();
  if (path == "-") return;
  if (!session.json()) {
    return PrintText(fmt::format("wrote {} bytes to {}\n", bytes, path));
  }
  std::string name;
  AppendJsonString(path, name);
  Print(fmt::format("{{\"file\":{},\"bytes\":{}}}\n", name, bytes));
}

}  // namespace

Command BackupCommand() {
  const auto path = std::make_shared<std::string>();
  return {.name = "backup",
          .help = "Copy the store, while it is in use; the copy is a store too",
          .examples = {"pith backup pith-monday.db",
                       "pith backup - | gzip > pith.db.gz",
                       "pith model list --db pith-monday.db"},
          .flags = {{.usage = "FILE",
                     .help = "Where to write it; - is standard output",
                     .into = path.get(),
                     .required = true}},
          .run = With(path, Backup)};
}

}  // namespace pith::client
