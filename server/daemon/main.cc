#include <signal.h>
#include <sys/stat.h>

#include <cstdlib>

#include <fmt/format.h>

#include "server/daemon/daemon.h"
#include "server/daemon/flags.h"
#include "server/daemon/log.h"

namespace {

// Threads inherit the mask, so these signals reach only sigwait.
sigset_t BlockSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGHUP, SIGINT, SIGTERM})
    sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed log or a full quota must fail the write, and not end the daemon.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  return signals;
}

}  // namespace

int main(int argc, char** argv) try {
  const sigset_t signals = BlockSignals();
  umask(S_IRWXG | S_IRWXO);  // The Unix socket is its owner's alone.

  const auto parsed = pith::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&parsed)) return *exit_status;
  const auto& flags = std::get<pith::Flags>(parsed);
  pith::StartLog(flags.log_level);

  pith::Daemon daemon(flags);
  if (const absl::Status status = daemon.Start(); !status.ok()) {
    fmt::print(stderr, "pithd: {}\n", std::string(status.message()));
    return absl::IsInvalidArgument(status) ? pith::kWrongCall : EXIT_FAILURE;
  }
  for (int number = 0; sigwait(&signals, &number) == 0 && number == SIGHUP;) {
    daemon.Reload();
  }
  daemon.Stop();
  return EXIT_SUCCESS;
} catch (const std::exception& exception) {
  std::fprintf(stderr, "pithd: %s\n", exception.what());
  return EXIT_FAILURE;
}
