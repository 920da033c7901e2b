#include "os/process.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>
#include <tuple>

namespace pith::os {
namespace {

std::atomic<bool> interrupted = false;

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

std::string OwnControlGroup() {
  constexpr std::string_view kVersion2 = "0::/";
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with(kVersion2)) return line.substr(kVersion2.size());
  }
  return "";
}

}  // namespace

int Cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : std::max(1U, std::thread::hardware_concurrency());
  static const std::optional<int> quota =
      CpuQuota("/sys/fs/cgroup", OwnControlGroup());
  return std::min(cores, quota.value_or(cores));
}

std::optional<int> CpuQuota(const std::filesystem::path& root,
                            std::filesystem::path group) {
  std::optional<int> least;
  for (;; group = group.parent_path()) {
    int64_t time = 0;  // Without a quota the file has "max", which reads as 0.
    int64_t period = 0;
    std::ifstream(root / group / "cpu.max") >> time >> period;
    if (time > 0 && period > 0) {
      const int cores = (time + period - 1) / period;
      least = std::min(cores, least.value_or(cores));
    }
    if (!group.has_relative_path()) return least;
  }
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

void SurviveFileSizeLimit() { signal(SIGXFSZ, SIG_IGN); }

InterruptCatcher::InterruptCatcher() {
  struct sigaction action{};
  sigaction(SIGINT, nullptr, &action);
  catching_ = action.sa_handler == SIG_DFL;
  if (!catching_) return;
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

InterruptCatcher::~InterruptCatcher() {
  if (catching_) signal(SIGINT, SIG_DFL);
}

bool InterruptCatcher::came() { return interrupted; }

void HoldSignals() {
  const sigset_t signals = HeldSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  signal(SIGPIPE, SIG_IGN);
  SurviveFileSizeLimit();
}

Signal AwaitSignal() {
  const sigset_t signals = HeldSignals();
  int number = 0;
  sigwait(&signals, &number);
  return number == SIGHUP ? Signal::kReload : Signal::kStop;
}

}  // namespace pith::os
