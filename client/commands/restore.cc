#include <cstdio>
#include <filesystem>
#include <iostream>

#include <absl/strings/ascii.h>

#include "client/commands/commands.h"
#include "client/files/input.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/admin.grpc.pb.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;
using Stub = v1::AdminService::Stub;

struct Options {
  std::string file;
  bool yes = false;
  bool check = false;
};

// Of a StoreStatus or a RestoreResponse.
template <class Counts>
std::string Describe(const Counts& counts) {
  const auto count = [](int n, const char* one, const char* many) {
    return fmt::format("{} {}", n, n == 1 ? one : many);
  };
  return fmt::format("{}, {} and {}",
                     count(counts.corpora(), "corpus", "corpora"),
                     count(counts.models(), "model version", "model versions"),
                     count(counts.runs(), "run", "runs"));
}

v1::RestoreResponse Send(const Session& session, const std::string& file,
                         bool check_only) {
  Input input(file);
  try {
    ClientStream stream(session, &Stub::Restore);
    v1::RestoreRequest part;
    part.mutable_header()->set_check_only(check_only);
    stream.Write(part);
    for (std::string_view chunk; !(chunk = input.Read()).empty();) {
      part.mutable_chunk()->assign(chunk);
      stream.Write(part);
    }
    part.mutable_commit();
    stream.Write(part);
    return stream.Finish();
  } catch (const Failure& failure) {
    if (!failure.wrong_call()) throw;
    throw Failure("{}: {}", input.name(),
                  failure.what());  // The file is at fault.
  }
}

// Its file alone lacks the latest writes.
void CheckNotInUse(const std::string& file, const v1::StoreStatus& store) {
  std::error_code absent;
  if (fs::equivalent(file, store.path(), absent)) {
    throw WrongCall("{:?} is the store itself; name a backup", file);
  }
  if (fs::file_size(file + "-wal", absent) > 0 && !absent) {
    throw Failure(
        "{0:?} is a store with recent writes in its log; restore a copy that "
        "`pith backup COPY --db {0}` makes",
        file);
  }
}

void Ask(const Session& session, const std::string& file,
         const v1::StoreStatus& store) {
  // A pipe cannot be read once to check it, and again to restore it.
  if (std::error_code unknown;
      file == "-" ||
      (fs::exists(file, unknown) && !fs::is_regular_file(file, unknown) &&
       !fs::is_directory(file, unknown))) {
    throw WrongCall("to restore from a pipe, give --yes");
  }
  const v1::RestoreResponse backup = Send(session, file, /*check_only=*/true);
  const std::string now = !store.error().empty() ? "cannot be read"
                          : store.bytes() == 0   ? "does not exist yet"
                                                 : "holds " + Describe(store);
  std::fputs(Printable(fmt::format("The store {} {}.\nThe backup {} holds {}.\n"
                                   "Replace all that is in the store? [y/N] ",
                                   store.path(), now, file, Describe(backup)))
                 .c_str(),
             stderr);
  std::string answer;
  if (!std::getline(std::cin, answer)) std::fputs("\n", stderr);
  answer = absl::AsciiStrToLower(absl::StripAsciiWhitespace(answer));
  if (answer == "y" || answer == "yes") return;
  throw Failure("nothing was restored; answer yes, or give --yes");
}

void Restore(const Session& session, const Options& options) {
  const v1::GetStatusResponse status =
      Call(session, &Stub::GetStatus, v1::GetStatusRequest());
  CheckNotInUse(options.file, status.store());
  if (!options.yes && !options.check)
    Ask(session, options.file, status.store());
  const v1::RestoreResponse backup = Send(session, options.file, options.check);
  if (session.json()) {
    PrintJson(backup);
  } else if (options.check) {
    PrintText(fmt::format("{} is sound, and holds {}\n", FileName(options.file),
                          Describe(backup)));
  } else {
    PrintText(fmt::format("restored {} to {}\n", Describe(backup),
                          status.store().path()));
  }
  if (backup.versions_unknown()) {
    Note(
        "the old store was too damaged to tell which versions were made after "
        "the backup, so the next ones may repeat their numbers");
  }
}

}  // namespace

Command RestoreCommand() {
  const auto options = std::make_shared<Options>();
  return {.name = "restore",
          .help = "Replace the store's contents with a backup's, also in use",
          .examples = {"pith restore pith-monday.db",
                       "pith restore pith.db.gz --yes --server 127.0.0.1:7484",
                       "pith restore --check pith-monday.db"},
          .flags = {{.usage = "FILE",
                     .help = "What `pith backup` wrote, also gzipped; "
                             "- is standard input",
                     .into = &options->file,
                     .required = true},
                    {"--yes", "Do not ask", &options->yes},
                    {"--check", "Only verify the backup", &options->check}},
          .run = With(options, Restore),
          .destructive = true};
}

}  // namespace pith::client
