#include "os/process.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>
#include <tuple>

namespace pith::os {
namespace {

sigset_t HeldSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    sigaddset(&signals, number);
  }
  return signals;
}

// A user namespace shows every user that it does not map as "nobody".
bool StandsForSeveralUsers(uid_t user) {
  constexpr uid_t kNobody = 65534;
  if (user != kNobody) return false;
  uint64_t inside = 0;
  uint64_t outside = 0;
  uint64_t mapped = 0;
  std::ifstream("/proc/self/uid_map") >> inside >> outside >> mapped;
  return mapped != UINT32_MAX;
}

}  // namespace

int Cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? CPU_COUNT(&allowed)
             : std::max(1U, std::thread::hardware_concurrency());
}

// Not the idle class: a thread that got no time at all would keep its locks
// from everybody else.
void LowerThreadPriority() { std::ignore = nice(15); }

uid_t Owner() { return geteuid(); }

bool IsOwnerOrRoot(uid_t user) {
  return user == 0 || (user == Owner() && !StandsForSeveralUsers(user));
}

void MakeNewFilesPrivate() { umask(S_IRWXG | S_IRWXO); }

void AllowManyFiles() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void HoldSignals() {
  const sigset_t signals = HeldSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

Signal AwaitSignal() {
  const sigset_t signals = HeldSignals();
  int number = 0;
  sigwait(&signals, &number);
  return number == SIGHUP ? Signal::kReload : Signal::kStop;
}

}  // namespace pith::os
