#pragma once

#include <sched.h>

#include <algorithm>
#include <thread>

namespace pith {

// Those that this process may run on.
inline int Cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? CPU_COUNT(&allowed)
             : std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pith
