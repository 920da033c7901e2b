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
  // The first block grows the heap. The second fills it up to the first huge
  // page, which must not be touched before the advice. Both stay allocated.
  [[maybe_unused]] static void* volatile kept[2];
  char* const before = static_cast<char*>(sbrk(0));
  kept[0] = std::malloc(mallinfo2().keepcost + 1);
  char* const after = static_cast<char*>(sbrk(0));
  madvise(before, after - before, MADV_HUGEPAGE);
  kept[1] =
      std::malloc(kHugePage - reinterpret_cast<uintptr_t>(before) % kHugePage);
}

size_t HeapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void TrimHeap() { malloc_trim(0); }

}  // namespace pith::os
