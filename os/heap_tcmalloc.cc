#include <sys/mman.h>

#include <algorithm>

#include <gperftools/malloc_extension.h>

#include "os/heap.h"

namespace pith::os {

namespace {

class HugePages final : public SysAllocator {
 public:
  HugePages() { MallocExtension::instance()->SetSystemAllocator(this); }

  void* Alloc(size_t size, size_t* actual_size, size_t alignment) override {
    constexpr size_t kPage = 2 << 20;
    // Only a caller that asks for the actual size can use a whole page.
    if (actual_size == nullptr) return system_.Alloc(size, nullptr, alignment);
    void* pages = system_.Alloc(size, actual_size, std::max(alignment, kPage));
    if (pages != nullptr) madvise(pages, *actual_size, MADV_HUGEPAGE);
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

}  // namespace pith::os
