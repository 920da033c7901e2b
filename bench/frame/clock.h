#pragma once

#include <time.h>

namespace pith::bench {

// By default this thread's processor time, which other load does not add to.
inline double Seconds(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

}  // namespace pith::bench
