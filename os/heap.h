// The process's heap. It is tcmalloc's, which all threads share, so that what
// one call frees serves the next. Under a sanitizer, these do nothing.
#pragma once

#include <cstddef>

namespace pith::os {

// From now on, the heap grows by huge pages where the system grants them. A
// long text otherwise spends a third of its time on page faults.
void PreferHugePages();

// Allocated and not yet freed.
size_t HeapBytes();

// Gives what is free back to the system.
void TrimHeap();

}  // namespace pith::os
