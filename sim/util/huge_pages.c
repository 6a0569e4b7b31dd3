#include "sim/util/huge_pages.h"

#include <sys/mman.h>

void prefer_huge_pages(uint8_t *block, size_t byte_count)
{
    const size_t lead_bytes = (size_t)(-(uintptr_t)block % HUGE_PAGE_BYTES);
    if (!block || byte_count < lead_bytes + HUGE_PAGE_BYTES) {
        return;
    }
#ifdef MADV_HUGEPAGE
    const size_t rest_bytes = byte_count - lead_bytes;
    madvise(block + lead_bytes, rest_bytes - rest_bytes % HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
}
