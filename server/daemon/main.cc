#include <cstdlib>

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "os/heap.h"
#include "os/process.h"
#include "server/daemon/daemon.h"
#include "server/daemon/flags.h"
#include "server/daemon/log.h"

int main(int argc, char** argv) try {
  pith::os::HoldSignals();
  pith::os::MakeNewFilesPrivate();  // Such as a Unix socket.
  pith::os::AllowManyFiles();
  pith::os::PreferHugePages();
  // Threads that used OpenSSL may still be ending when the process exits.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);

  const auto parsed = pith::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&parsed)) return *exit_status;
  const auto& flags = std::get<pith::Flags>(parsed);
  pith::StartLog(flags.log_level);

  pith::Daemon daemon(flags);
  if (const absl::Status status = daemon.Start(); !status.ok()) {
    fmt::print(stderr, "pithd: {}\n", std::string(status.message()));
    return absl::IsInvalidArgument(status) ? pith::kWrongCall : EXIT_FAILURE;
  }
  while (pith::os::AwaitSignal() == pith::os::Signal::kReload) daemon.Reload();
  daemon.Stop();
  return EXIT_SUCCESS;
} catch (const std::exception& exception) {
  std::fprintf(stderr, "pithd: %s\n", exception.what());
  return EXIT_FAILURE;
}
