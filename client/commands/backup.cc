#include <filesystem>

#include "client/commands/commands.h"
#include "client/files/input.h"
#include "client/files/output_file.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/admin.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::AdminService::Stub;

bool IsEmpty(const Session& session) {
  const v1::StoreStatus store =
      Call(session, &Stub::GetStatus, v1::GetStatusRequest()).store();
  return store.corpora() + store.models() + store.runs() == 0;
}

void Backup(const Session& session, const std::string& path) {
  std::error_code absent;
  const size_t old_bytes = std::filesystem::file_size(path, absent);
  // The wrong store must not replace a good backup with an empty one.
  const bool compare = !absent && old_bytes > 0 && IsEmpty(session);
  std::string copy;
  OutputFile file(path, 0600);
  size_t bytes = 0;
  ForEachMessage(session, &Stub::Backup, v1::BackupRequest(),
                 [&](const v1::BackupResponse& response) {
                   file.Write(response.chunk());
                   bytes += response.chunk().size();
                   if (compare) copy += response.chunk();
                 });
  if (compare && (bytes != old_bytes || copy != ReadBytes(path))) {
    throw Failure(
        "the store is empty, so {:?} was kept; check --db, or remove that file",
        path);
  }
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
          .help = "Verify and copy the store, also while it is in use",
          .examples = {"pith backup pith-monday.db",
                       "pith model list --db pith-monday.db"},
          .flags = {{.usage = "FILE",
                     .help = "Where to write it; - is standard output",
                     .into = path.get(),
                     .required = true}},
          .run = With(path, Backup)};
}

}  // namespace pith::client
