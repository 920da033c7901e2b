#include "os/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace pith::os {

// Only for the first stretch of the heap, which is all that a short run needs.
void PreferHugePages() {
  constexpr int kStretch = 32 << 20;
  constexpr uintptr_t kHugePage = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, kStretch);
  mallopt(M_TOP_PAD, kStretch);
  mallopt(M_TRIM_THRESHOLD, 2 * kStretch);
  // This grows the heap, and stays allocated so that what follows it starts in
  // a huge page.
  char* const before = static_cast<char*>(sbrk(0));
  [[maybe_unused]] static void* volatile filler = std::malloc(kHugePage);
  char* const after = static_cast<char*>(sbrk(0));
  madvise(before, after - before, MADV_HUGEPAGE);
}

size_t HeapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void TrimHeap() { malloc_trim(0); }

}  // namespace pith::os
