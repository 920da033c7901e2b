// This process: its cores, priority, user and signals.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace pith::os {

// Those that this process may run on, or fewer under a CPU quota.
int Cores();

// The cores' worth of time that a control group (version 2) and those above it
// allow, rounded up. `group` is its path below `root`.
std::optional<int> CpuQuota(const std::filesystem::path& root,
                            std::filesystem::path group);

// For this thread, and those that it starts.
void LowerThreadPriority();

uid_t Owner();

// Whether `user` is this process's own, or root. Either can read its files.
bool IsOwnerOrRoot(uid_t user);

// Files and sockets made from now on are their owner's alone.
void MakeNewFilesPrivate();

// Raises the limit on open files and sockets as far as it may.
void AllowManyFiles();

// Makes a write past the limit on a file's size fail instead of ending the
// process.
void SurviveFileSizeLimit();

// While it lives, the first SIGINT is only noted; a second ends the process.
// Does nothing if the signal is ignored. One at a time.
class InterruptCatcher {
 public:
  InterruptCatcher();
  InterruptCatcher(const InterruptCatcher&) = delete;
  ~InterruptCatcher();

  static bool came();

 private:
  bool catching_;
};

enum class Signal { kReload, kStop };  // SIGHUP; SIGINT or SIGTERM.

// Holds those signals for AwaitSignal, and makes a write to a closed pipe or
// past a quota fail instead of ending the process. Call it before any thread
// starts.
void HoldSignals();
Signal AwaitSignal();

}  // namespace pith::os
