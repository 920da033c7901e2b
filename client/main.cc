#include <span>

#include "client/command_line.h"
#include "client/commands/commands.h"
#include "client/session.h"
#include "client/store_flags.h"
#include "client/terminal/output.h"
#include "os/process.h"

namespace pith::client {
namespace {

std::vector<Flag> GlobalFlags(StoreFlags& store, SessionOptions& options) {
  std::vector<Flag> flags;
  store.AddTo(flags);
  flags.insert(
      flags.end(),
      {{"--json", "Print JSON", &options.json},
       {"--threads N", "Cores to use; by default all", &options.threads},
       {"--tls", "Use TLS, trusting the system's authorities", &options.tls},
       {.usage = "--tls-ca FILE",
        .help = "Use TLS, trusting this authority",
        .into = &options.tls_ca,
        .environment = "PITH_TLS_CA"},
       {.usage = "--tls-cert FILE",
        .help = "Your certificate, for mutual TLS",
        .into = &options.tls_cert,
        .environment = "PITH_TLS_CERT"},
       {.usage = "--tls-key FILE",
        .help = "Its private key",
        .into = &options.tls_key,
        .environment = "PITH_TLS_KEY"},
       {.usage = "--token-file FILE",
        .help = "Holds your bearer token; or set $PITH_TOKEN",
        .into = &options.token_file,
        .environment = "PITH_TOKEN_FILE"},
       {"--plaintext", "Send the token to another machine without TLS",
        &options.plaintext}});
  return flags;
}

void Run(std::span<char*> arguments) {
  StoreFlags store;
  SessionOptions options;
  const Command program{
      .name = "pith",
      .help = "Picks the sentences that matter out of a text.",
      .examples = {"pith summarize article.txt",
                   "pith summarize --words 60 --json report.pdf",
                   "pith summarize --help"},
      .flags = GlobalFlags(store, options),
      .verbs = {SummarizeCommand(), SplitCommand(), RougeCommand(),
                CorpusCommand(), TrainCommand(), ModelCommand(),
                EvaluateCommand(), RunCommand(), StatusCommand(),
                BackupCommand(), RestoreCommand()}};
  const Command* command = ParseCommandLine(program, arguments);
  if (command != nullptr) {
    store.Apply(*command, options);
    command->run(Session(options));
  }
  Flush();
}

}  // namespace
}  // namespace pith::client

int main(int argc, char** argv) {
  pith::os::SurviveFileSizeLimit();
  try {
    pith::client::Run({argv, argv + argc});
    return 0;
  } catch (const pith::client::Failure& failure) {
    pith::client::Note(failure.what());
    return failure.wrong_call() ? 2 : 1;
  } catch (const std::exception& error) {
    pith::client::Note(error.what());
    return 1;
  }
}
