#include "server/heap.h"

#include <sys/mman.h>

#include <gperftools/malloc_extension.h>

namespace pith {

#ifdef PITH_SANITIZED

void PreferHugePages() {}
size_t HeapBytes() { return 0; }
void TrimHeap() {}

#else

namespace {

class HugePages final : public SysAllocator {
 public:
  HugePages() { MallocExtension::instance()->SetSystemAllocator(this); }

  void* Alloc(size_t size, size_t* actual_size, size_t alignment) override {
    constexpr size_t kLargeBytes = 4 << 20;
    void* pages = system_.Alloc(size, actual_size, alignment);
    if (pages != nullptr && size >= kLargeBytes) {
      madvise(pages, size, MADV_HUGEPAGE);
    }
    return pages;
  }

 private:
  SysAllocator& system_ = *MallocExtension::instance()->GetSystemAllocator();
};

}  // namespace

void PreferHugePages() {
  [[maybe_unused]] static const auto* const installed = new HugePages;
}

size_t HeapBytes() {
  size_t bytes = 0;
  MallocExtension::instance()->GetNumericProperty(
      "generic.current_allocated_bytes", &bytes);
  return bytes;
}

void TrimHeap() { MallocExtension::instance()->ReleaseFreeMemory(); }

#endif

}  // namespace pith
