// This process: its cores, priority, user and signals.
#pragma once

#include <sys/types.h>

namespace pith::os {

// Those that this process may run on.
int Cores();

// For this thread, and those that it starts.
void LowerThreadPriority();

uid_t Owner();

// Whether `user` is this process's own, or root. Either can read its files.
bool IsOwnerOrRoot(uid_t user);

// Files and sockets made from now on are their owner's alone.
void MakeNewFilesPrivate();

// Raises the limit on open files and sockets as far as it may.
void AllowManyFiles();

enum class Signal { kReload, kStop };  // SIGHUP; SIGINT or SIGTERM.

// Holds those signals for AwaitSignal, and makes a write to a closed pipe or
// past a quota fail instead of ending the process. Call it before any thread
// starts.
void HoldSignals();
Signal AwaitSignal();

}  // namespace pith::os
