// The process's heap. It is the C library's, which costs nothing to start,
// unless the program links pith_tcmalloc. The daemon does: all threads share
// that heap, so what one call frees serves the next.
#pragma once

#include <cstddef>

namespace pith::os {

// From now on, the heap grows by huge pages where the system grants them, which
// saves most page faults. Call it once, at the start.
void PreferHugePages();

// Allocated and not yet freed.
size_t HeapBytes();

// Gives what is free back to the system.
void TrimHeap();

}  // namespace pith::os
